import type { Block } from '../../host/user-messages';
import type { Attachment } from '../../protocol/attachment';
import { describeAttachment, isAttachmentBlock, throughEditor } from '../attachment-text';
import { markersIn } from './marker';

export function blocksFor(marker: string, attachment: Attachment, cwd: string): Block[] {
  const { image } = attachment;
  const description: Block = { type: 'text', text: describeAttachment(marker, attachment, cwd) };
  return image ? [description, { type: 'image', ...image }] : [description];
}

/** What was added for `marker` to an earlier message, among the blocks of a session. */
export function blocksSentFor(marker: string, stored: Block[]): Block[] {
  const at = stored.findIndex((block) => isAttachmentBlock(block, marker));
  return at < 0 ? [] : stored.slice(at, at + (stored[at + 1]?.type === 'image' ? 2 : 1));
}

/**
 * Adds the blocks for each marker in the message that has none yet. `lookUp` knows the markers that we made.
 * Only the typed text is searched, so a marker inside an attachment brings nothing along.
 */
export function expandMarkers(blocks: Block[], lookUp: (marker: string) => Block[]): Block[] | undefined {
  const [typed, ...rest] = blocks;
  if (typed?.type !== 'text') return undefined;
  let { text } = typed;
  const added: Block[] = [];
  for (const marker of markersIn(text)) {
    if (!text.includes(marker) || rest.some((block) => isAttachmentBlock(block, marker))) continue;
    const attached = lookUp(marker);
    if (attached[0]?.type !== 'text') continue;
    // pi's /fork and /tree put a whole stored message into the editor, with a now inexact copy of the block.
    const withoutCopy = text.replace(throughEditor(attached[0].text), '');
    if (withoutCopy.includes(marker)) text = withoutCopy;
    added.push(...attached);
  }
  return added.length > 0 ? [{ ...typed, text }, ...rest, ...added] : undefined;
}
