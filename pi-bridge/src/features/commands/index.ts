import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { DeliverAs } from '../../host/messages/outbox';
import type { Kit } from '../../kit';
import { deliver } from '../../kit/deliver';
import type { EditorFiller } from '../../kit/fill-editor';
import type { ActionContext } from '../../palette/action-context';
import { classifyCommand } from '../../palette/classifier';
import { argumentsPage } from './arguments-page';
import { classifyText, type CommandKit, listCommands, runCommand } from './dispatch';
import { addExtensionActions } from './extension-actions';
import { addCommandPages } from './pages';
import { Runner, type RunnerNeeds } from './runner';

export function addCommands(given: Kit, needs: RunnerNeeds & { drafts: EditorFiller }): void {
  const kit: CommandKit = { ...given, runner: new Runner(given, needs) };
  const { palette } = kit;
  addCommandPages(kit, needs.drafts);
  addExtensionActions(kit);
  palette.addPage(argumentsPage(kit));

  const send = async (context: ActionContext, text: string, deliverAs?: DeliverAs): Promise<Outcome> => {
    const meaning = await classifyText(kit, text);
    if (meaning.kind === 'error') throw new Error(meaning.problem);
    if (meaning.kind === 'message') return deliver(kit, context, { text, deliverAs });
    return runCommand(kit, context, meaning.command, meaning.args, deliverAs);
  };

  /** Asks again, with the text as it was, for as long as it names no command that we can run. */
  const askAndSend = async (
    context: ActionContext,
    deliverAs?: DeliverAs,
    value?: string,
    problem?: string,
  ): Promise<Outcome> => {
    const placeholder = deliverAs ? 'A message' : 'A message, or a /command';
    const text = await context.input({ title: 'Send to pi', placeholder, value, problem });
    if (!text.trim()) return { cancelled: true };
    // If this fails, so does `send`, where the text is kept.
    const meaning = await classifyText(kit, text).catch(() => undefined);
    if (meaning?.kind === 'error') return askAndSend(context, deliverAs, text, meaning.problem);
    context.protect(text);
    return send(context, text, deliverAs);
  };

  palette.addAction(catalog.send, ({ text, deliverAs }, context) =>
    text === undefined ? askAndSend(context, deliverAs) : send(context, text, deliverAs),
  );

  palette.addAction(catalog.run, async ({ command }, context) => {
    if (command === undefined) return { open: { page: 'commands' } };
    const meaning = classifyCommand(command, await listCommands(kit));
    if (meaning.kind === 'error') throw new Error(meaning.problem);
    return runCommand(kit, context, meaning.command, meaning.args);
  });
}
