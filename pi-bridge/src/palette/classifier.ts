import { distance } from 'fastest-levenshtein';
import { oneLine } from '../protocol/text';

export interface KnownCommand {
  name: string;
  /** False for a builtin that only pi's own editor can run. */
  served: boolean;
}

export type Classified<Command> =
  { kind: 'message' } | { kind: 'command'; command: Command; args: string } | { kind: 'error'; problem: string };

/** A slash and a name, but not a path: `/etc/hosts` has a second slash, `/tmp.txt` a dot. */
const COMMAND_SHAPE = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_:-]*$/u;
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
  const [start = '', name = ''] = /^\s*\/?(\S*)\s*/.exec(text) ?? [];
  if (!name) return { kind: 'error', problem: 'The command has no name.' };
  const command = commands.find((known) => known.name === name);
  if (command?.served) return { kind: 'command', command, args: text.slice(start.length).trimEnd() };

  const suggestion = nearest(name, commands);
  const problem = command
    ? `/${name} only works typed in pi's terminal.`
    : `Command not found: /${oneLine(name, MAX_NAME_LENGTH)}.`;
  return { kind: 'error', problem: suggestion ? `${problem} The nearest is /${suggestion}.` : problem };
}

/** The one rule, for every surface, that tells a command from a message. */
export function classify<Command extends KnownCommand>(text: string, commands: Command[]): Classified<Command> {
  const name = /^\s*\/(\S+)/.exec(text)?.[1];
  if (name === undefined) return { kind: 'message' };
  const isShaped = name.length <= MAX_NAME_LENGTH && COMMAND_SHAPE.test(name);
  const isCommand = isShaped || commands.some((known) => known.name === name);
  return isCommand ? classifyCommand(text, commands) : { kind: 'message' };
}
