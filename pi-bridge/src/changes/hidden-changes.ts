import { isUtf8 } from 'node:buffer';
import type { Snapshot } from './snapshot';

/** Each whole line, with its CR if it has one. */
function linesOf(bytes: Buffer): string[] {
  return bytes.toString('latin1').split('\n').slice(0, -1);
}

function kindOfEnds(lines: string[]): string | undefined {
  const crlf = lines.filter((line) => line.endsWith('\r')).length;
  if (lines.length === 0) return undefined;
  return crlf === 0 ? 'LF' : crlf === lines.length ? 'CRLF' : 'mixed';
}

function lineEndChange(before: Buffer, after: Buffer): string | undefined {
  if (!before.includes('\r\n') && !after.includes('\r\n')) return undefined;
  const [old, now] = [linesOf(before), linesOf(after)];
  const [from, to] = [kindOfEnds(old), kindOfEnds(now)];
  if (from !== to) return from && to && `line ends change from ${from} to ${to}`;
  const known = new Set(old);
  const withOtherEnd = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : `${line}\r`);
  return now.some((line) => !known.has(line) && known.has(withOtherEnd(line))) ? 'some line ends change' : undefined;
}

function encodingChange(before: Buffer, after: Buffer): string | undefined {
  if (isUtf8(before) === isUtf8(after)) return undefined;
  if (isUtf8(before)) return 'it is no longer UTF-8';
  return after.includes('\ufffd')
    ? 'damaged: the file was not UTF-8, and its special characters become \ufffd'
    : 'it becomes UTF-8';
}

/** The changes that a diff of plain texts hides, or does not explain. */
export function hiddenChanges(before: Snapshot, after: Snapshot): string | undefined {
  if (before.kind !== 'text' || after.kind !== 'text') return undefined;
  const hasBom = (bytes: Buffer): boolean => bytes.toString('utf8', 0, 3) === '\ufeff';
  const bom = hasBom(before.bytes) !== hasBom(after.bytes) && `BOM ${hasBom(after.bytes) ? 'added' : 'removed'}`;
  return (
    [encodingChange(before.bytes, after.bytes), lineEndChange(before.bytes, after.bytes), bom]
      .filter(Boolean)
      .join(', ') || undefined
  );
}
