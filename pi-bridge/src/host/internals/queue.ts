import type { Host } from '../lifecycle/host';
import type { Outbox } from '../messages/outbox';

interface AgentQueue {
  messages: { role: string; content: string | { text?: string }[] }[];
}

/**
 * pi can only clear its queues whole, and filling them again would drop images and extensions' own messages.
 * So one message is cut out of both the list that pi shows and the one that its agent reads.
 */
function cutOut(shown: string[], queue: AgentQueue | undefined, index: number): boolean {
  if (!queue) throw new Error('This version of pi cannot give back a single message. Update Pi Palette.');
  const text = shown[index];
  const copies = queue.messages.filter(
    ({ role, content }) => role === 'user' && (typeof content === 'string' ? content : content[0]?.text) === text,
  );
  // Counted from the end, because the agent takes from the front a moment before pi's list follows.
  const message = copies.at(-shown.slice(index).filter((other) => other === text).length);
  if (!message) return false;
  queue.messages.splice(queue.messages.indexOf(message), 1);
  shown.splice(index, 1);
  return true;
}

function withdraw({ session, terminal }: Host, outbox: Outbox, position: number): boolean {
  const agent = session.agent as unknown as Partial<Record<'steeringQueue' | 'followUpQueue', AgentQueue>>;
  let index = position;
  for (const [shown, queue] of [
    [session.getSteeringMessages(), agent.steeringQueue],
    [session.getFollowUpMessages(), agent.followUpQueue],
  ] as const) {
    if (index < shown.length) return cutOut(shown as string[], queue, index);
    index -= shown.length;
  }
  const typed = terminal.compactionQueuedMessages ?? [];
  return index < typed.length ? typed.splice(index, 1).length > 0 : outbox.withdraw(index - typed.length);
}

/** Withdraws the message at this position in `outbox.waiting()`. False if pi has just read it. */
export function withdrawMessage(host: Host, outbox: Outbox, position: number): boolean {
  const withdrawn = withdraw(host, outbox, position);
  host.terminal.updatePendingMessagesDisplay?.();
  host.changed();
  return withdrawn;
}
