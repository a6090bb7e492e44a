import type { Outcome } from '../../../common/src/protocol/interaction';
import type { DeliverAs } from '../host/messages/outbox';
import type { ActionContext } from '../palette/action-context';
import type { Kit } from '.';

export interface Delivery {
  text: string;
  deliverAs?: DeliverAs;
  expand?: boolean;
  /** The user may not have written it, so nothing in it stands for anything. */
  isPlain?: boolean;
}

const QUEUED: Record<DeliverAs, string> = {
  steer: 'Queued: pi reads it after its current step.',
  followUp: 'Queued: pi reads it when it has finished.',
};

/** Sends text to the model as a message, asking how when pi is busy. A script steers unless it says otherwise. */
export async function deliver(kit: Kit, context: ActionContext, message: Delivery): Promise<Outcome> {
  const { runs, outbox, beforeSending } = kit;
  if (!message.text.trim()) throw new Error('The message is empty.');
  for (const prepare of message.isPlain ? [] : beforeSending) await prepare(context, message.text);
  let { deliverAs } = message;
  if (!deliverAs && runs.isRunning && context.surface.kind !== 'script') {
    deliverAs = await context.select<DeliverAs>('pi is busy. When should it read this?', [
      { id: 'steer', label: 'Steer', description: 'After its current step' },
      { id: 'followUp', label: 'Follow up', description: 'When it has finished' },
    ]);
  }
  deliverAs ??= 'steer';
  const delivery = await outbox.send({ ...message, deliverAs, follow: context.surface.follow });
  return { delivery, message: delivery === 'queued' ? QUEUED[deliverAs] : 'Delivered to pi.' };
}
