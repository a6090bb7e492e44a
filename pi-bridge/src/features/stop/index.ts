import { catalog } from '../../../../common/src/protocol/catalog';
import type { Kit } from '../../kit';

export function addStop({ palette, activity, runs, outbox }: Kit): void {
  palette.addAction(catalog.abort, async (_args, context) => {
    if (!activity.isBusy && outbox.waiting().length === 0) return { message: 'pi is idle; there is nothing to stop.' };
    return { message: `Stopped pi. ${await activity.stop((texts) => context.keep(texts))}`.trim() };
  });
  palette.addRootAction(catalog.abort, {
    order: 5,
    label: 'Session: Stop',
    description: 'Stop what pi is doing',
    available: () => runs.isRunning,
  });
}
