import type { Block } from '../../host/user-messages';
import { type Attachment, ATTACHMENT_OPENING } from '../../protocol/attachment';
import { printable } from '../../protocol/text';
import { attachmentName, lineRange, markersIn } from './marker';

type TextBlock = Extract<Block, { type: 'text' }>;

export function isAttachmentBlock(block: Block, marker = ''): block is TextBlock {
  return block.type === 'text' && block.text.startsWith(ATTACHMENT_OPENING + marker);
}

/** What the model reads. The text stands between the tags untouched. */
export function describeAttachment(marker: string, attachment: Attachment, cwd: string): string {
  const { path, language, source, parts } = attachment;
  const name = attachmentName(attachment, cwd);
  const elements = parts.map(({ lines, text }) => {
    const fields = { [path === undefined ? 'name' : 'path']: name, lines: lines && lineRange(lines), language, source };
    const attributes = Object.entries(fields).map(([key, value]) => (value ? ` ${key}=${JSON.stringify(value)}` : ''));
    const opening = `${ATTACHMENT_OPENING}${marker}"${attributes.join('')}`;
    return text === undefined ? `${opening} />` : `${opening}>\n${text}\n</attachment>`;
  });
  return elements.join('\n');
}

/** The text as pi's editor would hand it back. */
function throughEditor(text: string): string {
  return printable(text).replaceAll('\t', '    ');
}

/**
 * Adds a block for each marker in the message that has none yet. `textFor` knows the markers that we made.
 * Only the typed text is searched, so a marker inside an attachment brings nothing along.
 */
export function expandMarkers(blocks: Block[], textFor: (marker: string) => string | undefined): Block[] | undefined {
  const [typed, ...rest] = blocks;
  if (typed?.type !== 'text') return undefined;
  let { text } = typed;
  const added: Block[] = [];
  for (const marker of markersIn(text)) {
    if (!text.includes(marker) || rest.some((block) => isAttachmentBlock(block, marker))) continue;
    const attached = textFor(marker);
    if (attached === undefined) continue;
    // pi's /fork and /tree put a whole stored message into the editor, with a now inexact copy of the block.
    const withoutCopy = text.replace(throughEditor(attached), '');
    if (withoutCopy.includes(marker)) text = withoutCopy;
    added.push({ type: 'text', text: attached });
  }
  return added.length > 0 ? [{ ...typed, text }, ...rest, ...added] : undefined;
}
