import * as v from 'valibot';
import { tildePath } from '../../../../common/src/storage/paths';
import { readSettings } from '../../../../common/src/storage/settings-file';
import type { LiveCommand } from '../../host/packages/commands';
import type { Classified } from '../../palette/classifier';

export type Classify = (text: string) => Promise<Classified<LiveCommand>>;

export interface StartupCommand {
  /** Counted from 1. Errors give this and never the text, which may hold a secret. */
  position: number;
  name: string;
  args: string;
}

const SHAPE = 'it must be an object with a "commands" list';
const StartupFile = v.object({ commands: v.array(v.unknown(), 'it must be a list') }, SHAPE);

const OTHER_KINDS = { builtin: "one of pi's builtins", skill: 'a skill', prompt: 'a prompt template' };

/** The command, or what is wrong with the item. */
async function check(item: unknown, classify: Classify): Promise<Omit<StartupCommand, 'position'> | string> {
  if (typeof item !== 'string') return 'is not a string';
  if (/[\r\n]/.test(item)) return 'has more than one line';
  const meaning = await classify(item);
  if (meaning.kind === 'message') return 'is not a /command';
  if (meaning.kind === 'error') return 'is not a command of any loaded extension';
  const { name, source } = meaning.command;
  return source === 'extension' ? { name, args: meaning.args } : `is ${OTHER_KINDS[source]}, not an extension command`;
}

/** A missing file is an empty list. One bad item rejects the whole list. */
export async function readStartupCommands(file: string, classify: Classify): Promise<StartupCommand[]> {
  const commands: StartupCommand[] = [];
  for (const item of readSettings(file, StartupFile)?.commands ?? []) {
    const position = commands.length + 1;
    const checked = await check(item, classify);
    if (typeof checked === 'string') throw new Error(`Item ${position} in ${tildePath(file)} ${checked}.`);
    commands.push({ position, ...checked });
  }
  return commands;
}
