import { type Entry, excerpt, parseEntry, speechOf } from './entry';
import { headerOf, type SessionHeader } from './header';
import type { RawLine } from './lines';

export interface SessionSummary {
  path: string;
  id: string;
  cwd: string;
  name?: string;
  /** At most 200 characters; empty when there is none. */
  firstMessage: string;
  messageCount: number;
  /** pi's activity time, in epoch milliseconds. */
  modified: number;
}

const FIRST_MESSAGE_LENGTH = 200;

/** A message's start as pi writes it. Captures the id, the parent's id and the role. */
const HEAD =
  /^\{"type":"message","id":"([\w-]+)","parentId":"([\w-]+)","timestamp":"[\w:.-]+","message":\{"role":"(\w+)",/;
/** The message's own time: only plain values stand between it and the end of the line. */
const TAIL = /,"timestamp":(\d+)(?:,"\w+":(?:"[^"\\]*"|[\w.-]+))*\}\}\r?$/g;
const USUAL_TAIL_LENGTH = 100;
const LONG_TAIL_LENGTH = 400;
const CLOSING_BRACE = 0x7d;
const CARRIAGE_RETURN = 0x0d;

/**
 * Builds pi's row for one session from its lines, parsing few of them.
 *
 * pi gives an entry a child only after writing or loading it whole. So a message that the next line names as its
 * parent is valid JSON, and its two ends tell all that a row needs. Every other line is parsed.
 */
export class Summarizer {
  private header: SessionHeader | undefined;
  private created = NaN;
  private name: string | undefined;
  private firstMessage = '';
  private messageCount = 0;
  private activity = 0;
  private refused = false;
  private held: RawLine = '';
  private heldHead: RegExpExecArray | null = null;

  /** True once the file is known not to be a session. */
  add(line: RawLine): boolean {
    const head = HEAD.exec(line);
    const vouchedRole = head && this.heldHead && head[2] === this.heldHead[1] ? this.heldHead[3] : undefined;
    if (vouchedRole === undefined || !this.skim(this.held, vouchedRole)) this.parse(this.held);
    this.held = line;
    this.heldHead = head;
    return this.refused;
  }

  finish(path: string, fileTime: number): SessionSummary | undefined {
    if (this.refused || this.add('') || !this.header) return undefined;
    const { name, firstMessage, messageCount, activity, created } = this;
    const modified = activity > 0 ? Math.trunc(activity) : Number.isNaN(created) ? Math.round(fileTime) : created;
    return { path, ...this.header, ...(name ? { name } : {}), firstMessage, messageCount, modified };
  }

  private skim(line: RawLine, role: string): boolean {
    if (!this.header || (role === 'user' && this.firstMessage === '')) return false;
    if (role === 'user' || role === 'assistant') {
      const time = timeInTail(line, USUAL_TAIL_LENGTH) ?? timeInTail(line, LONG_TAIL_LENGTH);
      if (time === undefined) return false;
      this.activity = Math.max(this.activity, Number(time));
    } else if (!endsWithTwoBraces(line)) return false;
    this.messageCount++;
    return true;
  }

  private parse(line: RawLine): void {
    const entry = parseEntry(line);
    if (!entry) return;
    try {
      if (this.header) this.addEntry(entry);
      else this.addHeader(entry);
    } catch {
      // pi does not list a session with an entry of the wrong shape.
      this.refused = true;
    }
  }

  private addHeader(entry: Entry): void {
    this.header = headerOf(entry);
    this.refused = !this.header;
    if (typeof entry.timestamp === 'string') this.created = Date.parse(entry.timestamp);
  }

  private addEntry(entry: Entry): void {
    if (entry.type === 'session_info') this.name = entry.name?.trim();
    if (entry.type === 'message') this.messageCount++;
    const speech = speechOf(entry);
    if (!speech) return;
    const { timestamp } = entry.message;
    const time = typeof timestamp === 'number' ? timestamp : new Date(entry.timestamp ?? NaN).getTime();
    if (time > this.activity) this.activity = time;
    if (speech.role === 'user') this.firstMessage ||= excerpt(speech.text, 0, FIRST_MESSAGE_LENGTH);
  }
}

function timeInTail(line: RawLine, tailLength: number): string | undefined {
  TAIL.lastIndex = Math.max(line.length - tailLength, 0);
  return TAIL.exec(line)?.[1];
}

function endsWithTwoBraces(line: RawLine): boolean {
  const last = line.length - (line.charCodeAt(line.length - 1) === CARRIAGE_RETURN ? 2 : 1);
  return line.charCodeAt(last) === CLOSING_BRACE && line.charCodeAt(last - 1) === CLOSING_BRACE;
}
