import type { LiveCommand } from '../../host/commands';
import type { ActionContext } from '../../palette/action-context';
import { type Classified, classify } from '../../palette/classifier';
import type { Outcome } from '../../protocol/interaction';
import { deliver } from '../deliver';
import type { Kit } from '../kit';
import { noteUse } from './recent';
import type { Runner } from './runner';

export interface CommandKit extends Kit {
  runner: Runner;
}

export interface Command extends LiveCommand {
  served: boolean;
}

/** Everything a `/name` can mean in this pi. */
export async function listCommands({ palette, commands }: Kit): Promise<Command[]> {
  const live = await commands.list();
  const names = new Set(live.map(({ name }) => name));
  // 0.73 has no /thinking, yet we can serve it.
  const onlyOurs = [...palette.slashCommands.values()].filter(({ name }) => !names.has(name));
  return [
    ...live.map((command) => ({
      ...command,
      served: command.source !== 'builtin' || palette.slashCommands.has(command.name),
    })),
    ...onlyOurs.map(({ name, description }): Command => ({ name, description, source: 'builtin', served: true })),
  ];
}

export async function classifyText(kit: Kit, text: string): Promise<Classified<Command>> {
  return classify(text, /^\s*\//.test(text) ? await listCommands(kit) : []);
}

export function commandLine(name: string, args: string): string {
  return `/${name} ${args}`.trim();
}

export async function runCommand(
  kit: CommandKit,
  context: ActionContext,
  { name, source, own }: Command,
  args: string,
): Promise<Outcome> {
  if (context.surface.kind !== 'script') noteUse(name);
  const ours = kit.palette.slashCommands.get(name);
  if (ours && (source === 'builtin' || own)) return ours.run(args, context);
  if (source !== 'extension') return deliver(kit, context, { text: commandLine(name, args), expand: true });
  return kit.runner.start(context, `/${name}`, () => kit.commands.runExtensionCommand(name, args));
}
