import type { DeliverAs } from '../../host/outbox';
import type { ActionContext } from '../../palette/action-context';
import { catalog } from '../../protocol/catalog';
import type { Outcome } from '../../protocol/interaction';
import { deliver, keepingUnsent } from '../deliver';
import type { Kit } from '../kit';
import { classifyText, runCommand } from './dispatch';

export function addCommands(kit: Kit): void {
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
    const text = await context.input({ title: 'Send to pi', placeholder: 'A message, or a /command', value, problem });
    if (!text.trim()) return { cancelled: true };
    const meaning = await classifyText(kit, text);
    if (meaning.kind === 'error') return askAndSend(context, deliverAs, text, meaning.problem);
    return keepingUnsent(
      context,
      () => text,
      () => send(context, text, deliverAs),
    );
  };

  kit.palette.addAction(catalog.send, ({ text, deliverAs }, context) => {
    if (text === undefined) return askAndSend(context, deliverAs);
    // What is explicitly sent as a steer or a follow-up is always a message.
    return deliverAs ? deliver(kit, context, { text, deliverAs }) : send(context, text);
  });
}
