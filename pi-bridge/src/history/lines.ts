import fs from 'node:fs';
import { promisify } from 'node:util';
import { LongLine } from './long-line';

const NEWLINE = 0x0a;
const CHUNK_BYTES = 512 * 1024;
/** V8 allocates strings below 128 kB far more cheaply than longer ones. */
const WINDOW_BYTES = 64 * 1024;

// Plain descriptors cost less for each file than the handles of fs/promises.
const open = promisify(fs.open);
const read = promisify(fs.read);

/** A line with one character for each byte. It is cheap to make and to match; `parseEntry` decodes it. */
export type RawLine = string;
/** Returns true to stop reading. */
type Visitor = (line: RawLine) => boolean;

interface ReadOptions {
  signal?: AbortSignal;
  start?: number;
  /** Reading stops with the chunk that reaches this offset. */
  end?: number;
  /** Keep megabytes of a very long line's text, not only the start of each string. */
  wantsText?: boolean;
  /** Lets a caller that reads many files reuse its memory. */
  buffer?: Buffer;
  onChunk?: () => void;
}

export function createReadBuffer(): Buffer {
  return Buffer.allocUnsafe(CHUNK_BYTES);
}

/** Visits a file's lines in bounded memory. The event loop runs between chunks. */
export async function readLines(path: string, options: ReadOptions, visit: Visitor): Promise<void> {
  const { signal, wantsText = false, buffer = createReadBuffer() } = options;
  // Without O_NONBLOCK, a named pipe would hold one of Node's few I/O threads for ever.
  const file = await open(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    let position = options.start ?? 0;
    let carried = 0;
    let longLine: LongLine | undefined;
    while (position < (options.end ?? Infinity)) {
      const { bytesRead } = await read(file, buffer, carried, buffer.length - carried, position);
      signal?.throwIfAborted();
      if (bytesRead === 0) break;
      options.onChunk?.();
      position += bytesRead;
      let bytes = buffer.subarray(0, carried + bytesRead);
      carried = 0;
      const newline = bytes.indexOf(NEWLINE);
      if (newline < 0 && bytes.length === buffer.length) longLine ??= new LongLine(wantsText);
      if (longLine) {
        longLine.add(newline < 0 ? bytes : bytes.subarray(0, newline));
        if (newline < 0) continue;
        if (visit(longLine.toRawLine())) return;
        longLine = undefined;
        bytes = bytes.subarray(newline + 1);
      }
      const end = bytes.lastIndexOf(NEWLINE) + 1;
      if (visitWholeLines(bytes.subarray(0, end), visit)) return;
      carried = bytes.copy(buffer, 0, end);
    }
    visit(longLine?.toRawLine() ?? buffer.toString('latin1', 0, carried));
  } finally {
    fs.closeSync(file);
  }
}

function visitWholeLines(bytes: Buffer, visit: Visitor): boolean {
  for (let offset = 0; offset < bytes.length;) {
    const windowEnd = bytes.indexOf(NEWLINE, Math.min(offset + WINDOW_BYTES, bytes.length - 1)) + 1;
    const text = bytes.toString('latin1', offset, windowEnd);
    for (let start = 0; start < text.length;) {
      const end = text.indexOf('\n', start);
      if (visit(text.slice(start, end))) return true;
      start = end + 1;
    }
    offset = windowEnd;
  }
  return false;
}
