import type { LiveCommand } from '../../host/commands';
import type { DeliverAs } from '../../host/outbox';
import type { ActionContext } from '../../palette/action-context';
import { type Classified, classify } from '../../palette/classifier';
import type { Outcome } from '../../protocol/interaction';
import { deliver } from '../deliver';
import type { Kit } from '../kit';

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

export async function runCommand(
  kit: Kit,
  context: ActionContext,
  { name, source, own }: Command,
  args: string,
  deliverAs?: DeliverAs,
): Promise<Outcome> {
  const ours = kit.palette.slashCommands.get(name);
  if (ours && (source === 'builtin' || own)) return ours.run(args, context);
  if (source !== 'extension')
    return deliver(kit, context, { text: `/${name} ${args}`.trim(), deliverAs, expand: true });
  await kit.commands.runExtensionCommand(name, args);
  return {};
}
