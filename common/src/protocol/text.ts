import { stripVTControlCharacters } from 'node:util';

/** Node's own stripping leaves the rest of one whose text has a space. */
// eslint-disable-next-line no-control-regex
const OPERATING_SYSTEM_COMMAND = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROL_CHARACTER = /[^\P{Cc}\t\n]/gu;

/** Drops escape sequences and control characters, keeping tabs and line breaks. */
export function printable(text: string): string {
  if (text.search(CONTROL_CHARACTER) === -1) return text;
  return stripVTControlCharacters(text.replace(OPERATING_SYSTEM_COMMAND, ''))
    .replace(/\r\n?/g, '\n')
    .replace(CONTROL_CHARACTER, '');
}

/** A printable single line of at most `limit` characters. Only the start of a long text is looked at. */
export function oneLine(text: string, limit = 200): string {
  const start = printable(text.trimStart().slice(0, limit * 8));
  const line = start.replace(/\s\s+|[^\S ]/g, ' ').trim();
  if (line.length <= limit) return line;
  return `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function plural(count: number, noun: string): string {
  return `${count < 1000 ? count : count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

const AGE_UNITS = [
  ['y', 365 * 86_400_000],
  ['mo', 30 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
] as const;

export function relativeTime(time: number, now = Date.now()): string {
  const age = now - time;
  const unit = AGE_UNITS.find(([, length]) => age >= length);
  return unit ? `${String(Math.floor(age / unit[1]))}${unit[0]} ago` : 'just now';
}

/** Joins the parts that are present into one description. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** Joins the sentences that are present. One that came from elsewhere may lack its full stop. */
export function sentences(...parts: (string | false | undefined)[]): string {
  const present = parts.filter((part): part is string => Boolean(part));
  return present.map((part, at) => (at < present.length - 1 && !/[.!?]$/.test(part) ? `${part}.` : part)).join(' ');
}

/** What pi stores as a message's content. */
export type MessageContent = string | readonly { type: string; text?: string }[];

/** The texts of a message, without thinking, tool calls and images. */
export function textBlocks(content: MessageContent): string[] {
  if (typeof content === 'string') return [content];
  return content.flatMap(({ type, text = '' }) => (type === 'text' ? text : []));
}
