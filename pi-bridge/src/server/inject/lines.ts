import { MAX_MESSAGE_BYTES } from '../../../../common/src/protocol/version';

const NEWLINE = 0x0a;

/** The memory that the unfinished lines of all connections may take together. */
export class LineBudget {
  free = 4 * MAX_MESSAGE_BYTES;
}

/** Splits a stream at newlines. A line that is too long yields an error at once, and the rest of it is skipped. */
export async function* linesOf(
  chunks: AsyncIterable<Buffer>,
  budget: LineBudget,
  limit = MAX_MESSAGE_BYTES,
): AsyncGenerator<Buffer | Error> {
  let parts: Buffer[] = [];
  let size = 0;
  let skipping = false;
  const take = (): Buffer[] => {
    const taken = parts;
    budget.free += size;
    [parts, size] = [[], 0];
    return taken;
  };

  try {
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length;) {
        const end = chunk.indexOf(NEWLINE, start);
        const part = chunk.subarray(start, end === -1 ? undefined : end);
        start += part.length + 1;
        const tooLong = size + part.length > limit;
        if (!skipping && (tooLong || (end === -1 && part.length > budget.free))) {
          take();
          skipping = true;
          yield new Error(
            tooLong ? `The message is over the limit of ${limit / 2 ** 20} MiB.` : 'Too many large messages at once.',
          );
        }
        if (skipping) skipping = end === -1;
        else if (end !== -1) yield Buffer.concat([...take(), part]);
        else {
          parts.push(part);
          size += part.length;
          budget.free -= part.length;
        }
      }
    }
    if (size > 0) yield Buffer.concat(take());
  } finally {
    take();
  }
}
