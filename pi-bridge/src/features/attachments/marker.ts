import { randomBytes } from 'node:crypto';
import path from 'node:path';
import type { Attachment } from '../../protocol/attachment';
import { realPath } from '../../storage/paths';

const MAX_NAME_LENGTH = 60;
const MAX_RANGES = 3;

/** `[src/app.ts:10-24#3fa9c1d2]`. The random id is what a typed look-alike cannot guess. */
const MARKER = /\[[^\s[\]]{1,200}#[0-9a-f]{8}\]/g;

export function markersIn(text: string): string[] {
  return [...new Set(text.match(MARKER))];
}

export function markerId(marker: string): string {
  return marker.slice(-9, -1);
}

/** The path relative to pi's folder, with forward slashes, or the name of what has no path. */
export function attachmentName({ path: file, name }: Attachment, cwd: string): string {
  if (file === undefined) return name ?? 'text';
  const real = path.join(realPath(path.dirname(file)), path.basename(file));
  return path.relative(realPath(cwd), real).replaceAll(path.sep, '/') || '.';
}

export function lineRange([first, last]: [number, number]): string {
  return first === last ? String(first) : `${String(first)}-${String(last)}`;
}

export function newMarker(attachment: Attachment, cwd: string): string {
  // A template splits its arguments at spaces, drops quotes and substitutes after `$`; a marker must come through whole.
  const letters = Array.from(attachmentName(attachment, cwd).replace(/[\s[\]"'\\$\p{C}]/gu, '_'));
  const name = letters.length > MAX_NAME_LENGTH ? `…${letters.slice(-MAX_NAME_LENGTH).join('')}` : letters.join('');
  const ranges = attachment.parts.flatMap(({ lines }) => (lines ? lineRange(lines) : []));
  if (ranges.length > MAX_RANGES) ranges.splice(MAX_RANGES, Infinity, `+${String(ranges.length - MAX_RANGES)}`);
  return `[${name || 'text'}${ranges.length > 0 ? ':' : ''}${ranges.join(',')}#${randomBytes(4).toString('hex')}]`;
}
