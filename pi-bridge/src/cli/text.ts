import { MAX_MESSAGE_BYTES } from '../../../common/src/protocol/version';

const STDIN = '-';

export interface Text {
  text: string;
  /** Present when some of it came from standard input. */
  wordsBeforePipe?: string;
}

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) {
      throw new Error(`Too large to send: standard input is over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MiB.`);
    }
  }
  if (size === 0) throw new Error('Nothing was sent: standard input is empty.');
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Error('Nothing was sent: standard input is not UTF-8 text.');
  }
}

/** The words, with standard input as a paragraph of its own where a dash stands. */
export async function readText(words: string[]): Promise<Text> {
  if (words.length === 0 && process.stdin.isTTY) throw new Error('There is nothing to send. See pi-inject --help.');
  const at = words.length === 0 ? 0 : words.indexOf(STDIN);
  if (at === -1) return { text: words.join(' ') };
  const paragraphs = [words.slice(0, at).join(' '), await readStdin(), words.slice(at + 1).join(' ')];
  return { text: paragraphs.filter(Boolean).join('\n\n'), wordsBeforePipe: paragraphs[0] };
}
