import { type MessageContent, textBlocks } from '../../../common/src/protocol/text';
import type { RawLine } from './lines';

/** The fields read here, as pi declares them. A file that breaks these types makes its reader throw, as pi's does. */
export interface Entry {
  type?: string;
  id?: unknown;
  cwd?: unknown;
  timestamp?: string;
  name?: string | null;
  message: { role?: string; content?: MessageContent; timestamp?: unknown };
}

export interface Speech {
  role: 'user' | 'assistant';
  text: string;
}

/** The start of a message of neither speaker, exactly as pi writes it. Version 1 has no ids. */
const OTHER_ROLE =
  /^\{"type":"message",(?:"id":"[\w-]+","parentId":[\w"-]+,)?"timestamp":"[\w:.-]+","message":\{"role":"(?!user"|assistant")\w+"/;

/** Undefined for a blank or malformed line, which pi skips. */
export function parseEntry(line: RawLine): Entry | undefined {
  if (line === '') return undefined;
  try {
    return (JSON.parse(Buffer.from(line, 'latin1').toString()) as Entry | null | false) || undefined;
  } catch {
    return undefined;
  }
}

/** What the user or the assistant said in an entry, without thinking, tool calls and images. */
export function speechOf(entry: Entry): Speech | undefined {
  if (entry.type !== 'message') return undefined;
  const { role, content } = entry.message;
  if ((role !== 'user' && role !== 'assistant') || content === undefined) return undefined;
  return { role, text: textBlocks(content).join(' ') };
}

/** False for most of a file's bytes, which are tool results, at a fraction of the cost of parsing them. */
export function mayHoldSpeech(line: RawLine): boolean {
  return !OTHER_ROLE.test(line);
}

/** A copy of part of a text. A plain slice would keep all of the text in memory, and might split a surrogate pair. */
export function excerpt(text: string, start: number, end: number): string {
  const part = text.slice(Math.max(start, 0), end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return Buffer.from(part, 'utf16le').toString('utf16le');
}
