import { excerpt, mayHoldSpeech, parseEntry, speechOf } from './entry';
import { type RawLine, readLines } from './lines';
import { Progress, readEach } from './pacing';
import { parseWords, type Word } from './words';

export interface SessionMatch<Session> {
  session: Session;
  /** One line around the match, from the first message that holds the most words. */
  snippet: string;
}

interface SearchOptions<Session> {
  signal: AbortSignal;
  onProgress?: (partial: SessionMatch<Session>[]) => void;
}

const TEXT_STRINGS = /"(?:text|content)"\s*:\s*"[^"\\]*(?:\\.[^"\\]*)*/g;
const SNIPPET_BEFORE = 30;
const SNIPPET_AFTER = 90;

/** The sessions in which the user or the assistant said every word of the query. Rejects when aborted. */
export async function searchSessions<Session extends { path: string }>(
  sessions: Session[],
  query: string,
  { signal, onProgress }: SearchOptions<Session>,
): Promise<SessionMatch<Session>[]> {
  signal.throwIfAborted();
  const words = parseWords(query);
  if (words.length === 0) return sessions.map((session) => ({ session, snippet: '' }));
  const slots = new Array<SessionMatch<Session> | undefined>(sessions.length).fill(undefined);
  const matches = (): SessionMatch<Session>[] => slots.filter((match) => match !== undefined);
  const progress = new Progress(() => onProgress?.(matches()));
  await readEach(sessions, signal, async (session, buffer, index) => {
    const finder = new Finder(words);
    const options = { signal, buffer, wantsText: true, onChunk: () => progress.tick() };
    // A session that was deleted or damaged since it was listed does not match.
    await readLines(session.path, options, (line) => finder.add(line)).catch(() => undefined);
    if (signal.aborted || finder.missing.length > 0) return;
    slots[index] = { session, snippet: finder.snippet };
    progress.changed();
  });
  return matches();
}

class Finder {
  missing: Word[];
  snippet = '';
  private wordsInSnippet = 0;

  constructor(private readonly words: Word[]) {
    this.missing = words;
  }

  /** True once every word is found. */
  add(line: RawLine): boolean {
    if (!mayHoldSpeech(line) || !this.missing.some((word) => mayHold(line, word))) return false;
    const entry = parseEntry(line);
    const text = (entry && speechOf(entry)?.text) ?? '';
    const present = this.words.filter((word) => word.inText.test(text));
    if (present.length > this.wordsInSnippet) {
      this.wordsInSnippet = present.length;
      this.snippet = snippetAt(text, Math.min(...present.map((word) => text.search(word.inText))));
    }
    this.missing = this.missing.filter((word) => !present.includes(word));
    return this.missing.length === 0;
  }
}

/** The second test spares parsing every line for a word such as "usage" or "claude", which pi itself writes there. */
function mayHold(line: RawLine, { inRawLine }: Word): boolean {
  return inRawLine.test(line) && (line.match(TEXT_STRINGS) ?? []).some((text) => inRawLine.test(text));
}

function snippetAt(text: string, index: number): string {
  const [start, end] = [index - SNIPPET_BEFORE, index + SNIPPET_AFTER];
  const line = excerpt(text, start, end).replace(/[\s\p{Cc}]+/gu, ' ');
  return `${start > 0 ? '…' : ''}${line.trim()}${end < text.length ? '…' : ''}`;
}
