import { distance } from 'fastest-levenshtein';
import { existsSync } from 'node:fs';
import { oneLine, sentences } from '../../../common/src/protocol/text';

export interface KnownCommand {
  name: string;
  /** False for a builtin that only pi's own editor can run. */
  served: boolean;
}

export type Classified<Command> =
  { kind: 'message' } | { kind: 'command'; command: Command; args: string } | { kind: 'error'; problem: string };

/** Pasted text can start with characters that have no width. */
const SLASH_WORD = /^[\s\p{Cf}]*\/(\S*)/u;
/** A folder's name and something in it, as in `/etc/hosts`. */
const PATH_SHAPE = /^\/?[\p{L}\p{M}\p{N}_.@~+-]+\/[^/]/u;
const BARE_NAME = /^[\p{L}\p{M}\p{N}_:-]*$/u;
const MAX_NAME_LENGTH = 100;

function nearest(name: string, commands: KnownCommand[]): string | undefined {
  const typed = name.slice(0, MAX_NAME_LENGTH).toLowerCase();
  // pi renames clashing commands to name:1 and name:2, and skills to skill:name.
  const gap = (known: string): number => Math.min(...[known, ...known.split(':')].map((part) => distance(typed, part)));
  const ranked = commands.filter(({ served }) => served).map(({ name: known }) => ({ known, gap: gap(known) }));
  return ranked.sort((a, b) => a.gap - b.gap)[0]?.known;
}

/** For text that can only be a command, with or without its slash. The first of equal names wins. */
export function classifyCommand<Command extends KnownCommand>(
  text: string,
  commands: Command[],
): Exclude<Classified<Command>, { kind: 'message' }> {
  const [start = '', name = ''] = /^[\s\p{Cf}]*\/?(\S*)\s*/u.exec(text) ?? [];
  if (!name) return { kind: 'error', problem: 'The command has no name.' };
  const command = commands.find((known) => known.name === name);
  if (command?.served) return { kind: 'command', command, args: text.slice(start.length).trimEnd() };

  if (command) return { kind: 'error', problem: `/${name} only works typed in pi's terminal.` };
  const suggestion = nearest(name, commands);
  const hint = existsSync(`/${name}`)
    ? 'If you mean the path, put a word before it.'
    : suggestion && `The nearest is /${suggestion}.`;
  return { kind: 'error', problem: sentences(`Command not found: /${oneLine(name, MAX_NAME_LENGTH)}.`, hint) };
}

export function startsWithSlash(text: string): boolean {
  return SLASH_WORD.test(text);
}

/** `/swap.img` or `/etc/` is a path only where it exists. A bare `/run` never is, since it may be a missing command. */
function isPath(afterSlash: string): boolean {
  if (PATH_SHAPE.test(afterSlash)) return true;
  return !BARE_NAME.test(afterSlash.replace(/^[/.]+$/, '')) && existsSync(`/${afterSlash}`);
}

/** The one rule, for every surface: a first word that starts with a slash and is not a path is a command or an error. */
export function classify<Command extends KnownCommand>(text: string, commands: Command[]): Classified<Command> {
  const name = SLASH_WORD.exec(text)?.[1];
  const isCommand =
    name !== undefined &&
    (commands.some((known) => [name, name.replace('/', ':')].includes(known.name)) || !isPath(name));
  if (!isCommand) return { kind: 'message' };
  if (/[\p{L}\p{N}]/u.test(name)) return classifyCommand(text, commands);
  return { kind: 'error', problem: 'Only a command or a path can start with a slash. Put a word before it.' };
}
