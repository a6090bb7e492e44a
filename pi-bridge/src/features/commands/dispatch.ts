import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { DeliverAs } from '../../host/messages/outbox';
import type { LiveCommand } from '../../host/packages/commands';
import type { Kit } from '../../kit';
import { deliver } from '../../kit/deliver';
import type { ActionContext } from '../../palette/action-context';
import { type Classified, classify, startsWithSlash } from '../../palette/classifier';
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
  return classify(text, startsWithSlash(text) ? await listCommands(kit) : []);
}

export function commandLine(name: string, args: string): string {
  return `/${name} ${args}`.trim();
}

export async function runCommand(
  kit: CommandKit,
  context: ActionContext,
  { name, source, own }: Command,
  args: string,
  deliverAs?: DeliverAs,
): Promise<Outcome> {
  const isScript = context.surface.kind === 'script';
  const becomesMessage = source === 'skill' || source === 'prompt';
  if (deliverAs && !becomesMessage) {
    const remedy = isScript ? 'Drop the flag to run it, or pipe it to send it as text.' : 'Drop "deliverAs" to run it.';
    throw new Error(`/${name} is a command, not a message to steer or follow up with. ${remedy}`);
  }
  if (!isScript) noteUse(name);
  if (becomesMessage) return deliver(kit, context, { text: commandLine(name, args), deliverAs, expand: true });
  const ours = kit.palette.slashCommands.get(name);
  if (ours && (source === 'builtin' || own)) return ours.run(args, context);
  return kit.runner.start(context, `/${name}`, () => kit.commands.runExtensionCommand(name, args));
}
