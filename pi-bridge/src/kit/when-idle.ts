import { Cancelled, messageOf } from '../../../common/src/protocol/errors';
import type { Outcome } from '../../../common/src/protocol/interaction';
import { ACTIVITY_LABELS } from '../../../common/src/protocol/state';
import type { ActionContext } from '../palette/action-context';
import type { Kit } from '.';

export type WhenBusy = 'wait' | 'stop';

/** Runs `work`, which would abort a running turn, only on an idle pi. If pi is busy, the user says how to get there. */
export async function whenIdle(
  { activity }: Kit,
  context: ActionContext,
  { title, whenBusy }: { title: string; whenBusy?: WhenBusy },
  work: () => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  if (!activity.isBusy) return work();
  const doing = ACTIVITY_LABELS[activity.current === 'idle' ? 'working' : activity.current];
  const choice =
    whenBusy ??
    (context.surface.kind === 'script' ? 'wait' : undefined) ??
    (await context.select(`${title}: pi is ${doing}`, [
      { id: 'wait', label: 'When finished', description: 'Let pi finish first' },
      { id: 'stop', label: 'Stop and do it now', description: 'Messages that are still waiting become drafts' },
    ]));

  // Each wait ends a turn before `work` starts, and another message can slip in there.
  if (choice === 'stop') {
    const kept: string[] = [];
    do {
      kept.push(await activity.stop((texts) => context.keep(texts)));
      await context.resume();
    } while (activity.isBusy as boolean);
    const withKept = (message?: string): string => [message, ...kept].filter(Boolean).join(' ');
    try {
      const outcome = await work();
      return { ...outcome, message: withKept(outcome.message) || undefined };
    } catch (error) {
      if (error instanceof Cancelled) return { cancelled: true, message: withKept() || undefined };
      throw new Error(withKept(messageOf(error)), { cause: error });
    }
  }
  context.inBackground(`${title}: waiting for pi to finish`, async (cancelled) => {
    do {
      await activity.untilIdle(cancelled);
      await context.resume();
    } while (activity.isBusy);
    return work();
  });
  return { delivery: 'queued' };
}
