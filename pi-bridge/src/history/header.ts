import { type Entry, parseEntry } from './entry';
import { readLines } from './lines';

export interface SessionHeader {
  id: string;
  cwd: string;
}

/** pi opens a file only when its first entry passes this test. */
export function headerOf(entry: Entry | undefined): SessionHeader | undefined {
  if (entry?.type !== 'session' || typeof entry.id !== 'string') return undefined;
  return { id: entry.id, cwd: typeof entry.cwd === 'string' ? entry.cwd : '' };
}

/** As far as pi looks for a header. */
const SCAN_LIMIT_BYTES = 1024 * 1024;

/** Undefined when the file is not a session. Throws when it cannot be read. */
export async function readSessionHeader(path: string): Promise<SessionHeader | undefined> {
  let first: Entry | undefined;
  await readLines(path, { end: SCAN_LIMIT_BYTES, buffer: Buffer.allocUnsafe(16 * 1024) }, (line) => {
    first = parseEntry(line);
    return first !== undefined;
  });
  return headerOf(first);
}
