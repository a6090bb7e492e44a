import fs from 'node:fs/promises';
import { excerpt, mayHoldSpeech, parseEntry, type Speech, speechOf } from './entry';
import { readLines } from './lines';

interface Transcript {
  messages: Speech[];
  /** Some text was left out. */
  truncated: boolean;
}

interface TranscriptOptions {
  signal: AbortSignal;
  maxCharacters: number;
}

const FIRST_TAIL_BYTES = 2 * 1024 * 1024;

/** The latest messages that fit, in the order they were written. Reads no more of the file's end than it needs. */
export async function readTranscript(path: string, options: TranscriptOptions): Promise<Transcript> {
  const { size } = await fs.stat(path);
  for (let tail = FIRST_TAIL_BYTES; ; tail *= 8) {
    const transcript = await readFrom(path, Math.max(size - tail, 0), options);
    if (transcript.truncated || tail >= size) return transcript;
  }
}

async function readFrom(path: string, start: number, options: TranscriptOptions): Promise<Transcript> {
  const { signal, maxCharacters } = options;
  const messages: Speech[] = [];
  let characters = 0;
  let truncated = false;
  // A line that `start` cuts through is not valid JSON, so it is skipped.
  await readLines(path, { signal, start, wantsText: true }, (line) => {
    const entry = mayHoldSpeech(line) ? parseEntry(line) : undefined;
    const speech = entry && speechOf(entry);
    if (!speech?.text.trim()) return false;
    const text = speech.text.length > maxCharacters ? excerpt(speech.text, 0, maxCharacters) : speech.text;
    messages.push({ role: speech.role, text });
    characters += text.length;
    truncated ||= text !== speech.text || characters > maxCharacters;
    while (characters > maxCharacters) characters -= messages.shift()?.text.length ?? characters;
    return false;
  });
  return { messages, truncated };
}
