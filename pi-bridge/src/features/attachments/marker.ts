import { randomBytes } from 'node:crypto';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { attachmentName, lineRanges } from '../../kit/attachment-text';

const MAX_NAME_LENGTH = 60;

/** `[src/app.ts:10-24#3fa9c1d2]`. The random id is what a typed look-alike cannot guess. */
const MARKER = /\[[^\s[\]]{1,200}#[0-9a-f]{8}\]/g;

export function markersIn(text: string): string[] {
  return [...new Set(text.match(MARKER))];
}

export function markerId(marker: string): string {
  return marker.slice(-9, -1);
}

export function newMarker(attachment: Attachment, cwd: string): string {
  // A template splits its arguments at spaces, drops quotes and substitutes after `$`; a marker must come through whole.
  const letters = Array.from(attachmentName(attachment, cwd).replace(/[\s[\]"'\\$\p{C}]/gu, '_'));
  const name = letters.length > MAX_NAME_LENGTH ? `…${letters.slice(-MAX_NAME_LENGTH).join('')}` : letters.join('');
  const label = [attachment.kind, name || 'text', lineRanges(attachment)].filter(Boolean).join(':');
  return `[${label}#${randomBytes(4).toString('hex')}]`;
}
