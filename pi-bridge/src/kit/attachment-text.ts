import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Attachment, ATTACHMENT_OPENING } from '../../../common/src/protocol/attachment';
import { pathFrom } from '../../../common/src/storage/paths';
import type { Block } from '../host/messages/user-messages';

type TextBlock = Extract<Block, { type: 'text' }>;

const MAX_RANGES = 3;
const CLOSING_TAG = '</attachment>';

/** The path relative to pi's folder, or the name of what has no path. A folder keeps its closing slash. */
export function attachmentName({ path: file, name }: Pick<Attachment, 'path' | 'name'>, cwd: string): string {
  if (file === undefined) return name ?? 'text';
  return pathFrom(cwd, file) + (file.endsWith(path.sep) ? '/' : '');
}

function lineRange([first, last]: [number, number]): string {
  return first === last ? String(first) : `${first}-${last}`;
}

/** `10-24,30`, shortened when there are many. Empty for an attachment without lines. */
export function lineRanges({ parts }: Attachment): string {
  const ranges = parts.flatMap(({ lines }) => (lines ? lineRange(lines) : []));
  if (ranges.length > MAX_RANGES) ranges.splice(MAX_RANGES, Infinity, `+${ranges.length - MAX_RANGES}`);
  return ranges.join(',');
}

export function isAttachmentBlock(block: Block, marker = ''): block is TextBlock {
  return block.type === 'text' && block.text.startsWith(ATTACHMENT_OPENING + marker);
}

/** A text that holds the usual tag gets one of its own. No text holds its own hash. */
function closingTagFor(text: string): string {
  if (!/<\/attachment/i.test(text)) return CLOSING_TAG;
  return `</attachment-${createHash('sha256').update(text).digest('hex').slice(0, 16)}>`;
}

/** What the model reads. The text stands between the tags untouched. */
export function describeAttachment(marker: string, attachment: Attachment, cwd: string): string {
  const { name, language, source, parts } = attachment;
  const elements = parts.map(({ path: file = attachment.path, lines, text }) => {
    const place = { [file === undefined ? 'name' : 'path']: attachmentName({ path: file, name }, cwd) };
    const closing = closingTagFor(text ?? '');
    const fields = {
      ...place,
      lines: lines && lineRange(lines),
      language,
      source,
      'ends-at': closing === CLOSING_TAG ? undefined : closing,
    };
    const attributes = Object.entries(fields).map(([key, value]) => (value ? ` ${key}=${JSON.stringify(value)}` : ''));
    const opening = `${ATTACHMENT_OPENING}${marker}"${attributes.join('')}`;
    return text === undefined ? `${opening} />` : `${opening}>\n${text}\n${closing}`;
  });
  return elements.join('\n');
}
