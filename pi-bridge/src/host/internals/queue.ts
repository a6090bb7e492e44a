import { textBlocks } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';

export interface Queued {
  text: string;
  deliverAs: 'steer' | 'followUp';
}

interface AgentQueue {
  messages: { role: string; content: Parameters<typeof textBlocks>[0] }[];
}

/** Throws unless pi's queues can be read. */
export function assertQueueIsReadable({ internals }: Host): void {
  internals.need('queue');
}

/** What waits in pi: steers, follow-ups, then what was typed during a compaction. */
export function queuedInPi({ internals }: Host): Queued[] {
  const { session, terminal } = internals.get('queue') ?? {};
  if (!session || !terminal) return [];
  return [
    ...session.getSteeringMessages().map((text): Queued => ({ text, deliverAs: 'steer' })),
    ...session.getFollowUpMessages().map((text): Queued => ({ text, deliverAs: 'followUp' })),
    ...terminal.compactionQueuedMessages.map(({ text, mode }) => ({ text, deliverAs: mode })),
  ];
}

/** The public way to a queue: an abort makes pi put the texts, joined, before what is in its editor. */
function takeByAborting({ ctx }: Host): Queued[] {
  if (!ctx.hasPendingMessages() && ctx.isIdle()) return [];
  const typed = ctx.ui.getEditorText();
  ctx.abort();
  const all = ctx.ui.getEditorText();
  if (all === typed) return [];
  ctx.ui.setEditorText(typed);
  return [
    { text: (all.endsWith(typed) ? all.slice(0, all.length - typed.length) : all).trimEnd(), deliverAs: 'followUp' },
  ];
}

/** Empties pi's queues. Where we cannot read them, that also ends the run. */
export function takeQueuedInPi(host: Host): Queued[] {
  const { session, terminal } = host.internals.get('queue') ?? {};
  if (!session || !terminal) return host.isLive ? takeByAborting(host) : [];
  const queued = queuedInPi(host);
  if (queued.length === 0) return queued;
  terminal.compactionQueuedMessages.splice(0);
  session.clearQueue();
  terminal.updatePendingMessagesDisplay();
  return queued;
}

/**
 * pi can only clear its queues whole, and filling them again would drop images and extensions' own messages.
 * So one message is cut out of both the list that pi shows and the one that its agent reads.
 */
function cutOut(shown: string[], { messages }: AgentQueue, index: number): boolean {
  const text = shown[index];
  const copies = messages.filter(({ role, content }) => role === 'user' && textBlocks(content)[0] === text);
  // Counted from the end, because the agent takes from the front a moment before pi's list follows.
  const message = copies.at(-shown.slice(index).filter((other) => other === text).length);
  if (!message) return false;
  messages.splice(messages.indexOf(message), 1);
  shown.splice(index, 1);
  return true;
}

/** Withdraws the message at this position in `queuedInPi`. False if pi has just read it. */
export function withdrawFromPi({ internals }: Host, position: number): boolean {
  const { session, terminal } = internals.need('queue');
  const agent = session.agent as unknown as Record<'steeringQueue' | 'followUpQueue', AgentQueue>;
  const [steers, followUps] = [session.getSteeringMessages() as string[], session.getFollowUpMessages() as string[]];
  const afterSteers = position - steers.length;
  const withdrawn =
    afterSteers < 0
      ? cutOut(steers, agent.steeringQueue, position)
      : afterSteers < followUps.length
        ? cutOut(followUps, agent.followUpQueue, afterSteers)
        : terminal.compactionQueuedMessages.splice(afterSteers - followUps.length, 1).length > 0;
  terminal.updatePendingMessagesDisplay();
  return withdrawn;
}
