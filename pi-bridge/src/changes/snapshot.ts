import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { lstat, open } from 'node:fs/promises';
import { errorCode } from '../../../common/src/protocol/errors';
import { contains, relativePath, tildePath } from '../../../common/src/storage/paths';

export const MAX_FILE_BYTES = 2 ** 20;
export const TOO_LARGE = 'larger than 1 MiB';
/** As in git, a file is binary if there is a NUL this near its start. */
const SNIFF_BYTES = 8000;

/** A file at one moment. Two with the same `stamp` have the same content. */
export type Snapshot = { stamp: string; changedAt: number } & (
  { kind: 'absent' } | { kind: 'text'; bytes: Buffer; mode: number } | { kind: 'unloaded'; why: string }
);

export const ABSENT: Snapshot = { kind: 'absent', stamp: 'absent', changedAt: 0 };

export function unloaded(why: string, stamp = 'unknown', changedAt = 0): Snapshot {
  return { kind: 'unloaded', why, stamp, changedAt };
}

function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, SNIFF_BYTES).includes(0);
}

export function snapshotOf(bytes: Buffer, mode: number, changedAt = 0): Snapshot {
  if (isBinary(bytes)) return unloaded('binary');
  return { kind: 'text', bytes, mode, changedAt, stamp: createHash('sha256').update(bytes).digest('base64') };
}

/** Never rejects. A binary or huge file is known by its size and time alone. */
export async function takeSnapshot(file: string): Promise<Snapshot> {
  try {
    const stats = await lstat(file);
    const skipped = (why: string): Snapshot => unloaded(why, `${stats.size} ${stats.mtimeMs}`, stats.ctimeMs);
    if (!stats.isFile()) return skipped('not a regular file');
    if (stats.size > MAX_FILE_BYTES) return skipped(TOO_LARGE);
    const handle = await open(file);
    try {
      const start = await handle.read(Buffer.alloc(SNIFF_BYTES), 0, SNIFF_BYTES, 0);
      if (isBinary(start.buffer.subarray(0, start.bytesRead))) return skipped('binary');
      const bytes = await handle.readFile();
      return snapshotOf(bytes, stats.mode & 0o777, (await handle.stat()).ctimeMs);
    } finally {
      await handle.close();
    }
  } catch (error) {
    const code = errorCode(error);
    return code === 'ENOENT' || code === 'ENOTDIR' ? ABSENT : unloaded(`unreadable: ${code ?? 'error'}`);
  }
}

/** With LF line ends and no BOM, as a diff shows it. */
export function plainText(text: string): string {
  return text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

export function rawText(snapshot: Snapshot): string {
  return snapshot.kind === 'text' ? snapshot.bytes.toString() : '';
}

/** What a diff shows. A line that is not UTF-8 is read as Latin-1, so that a change to its bytes stays a change. */
export function shownText(snapshot: Snapshot): string {
  if (snapshot.kind !== 'text' || isUtf8(snapshot.bytes)) return plainText(rawText(snapshot));
  const lines = snapshot.bytes
    .toString('latin1')
    .split('\n')
    .map((line) => Buffer.from(line, 'latin1'));
  return plainText(lines.map((line) => line.toString(isUtf8(line) ? 'utf8' : 'latin1')).join('\n'));
}

export function fileLabel(file: string, cwd: string): string {
  return contains(cwd, file) ? relativePath(cwd, file) : tildePath(file);
}
