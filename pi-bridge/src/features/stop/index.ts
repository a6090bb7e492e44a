import { catalog } from '../../../../common/src/protocol/catalog';
import { seesShellCommands } from '../../host/internals/session';
import type { Kit } from '../../kit';

export function addStop({ palette, host, activity, runs, outbox }: Kit): void {
  palette.addAction(catalog.abort, async (_args, context) => {
    if (!activity.isBusy && outbox.waiting().length === 0) {
      if (seesShellCommands(host)) return { message: 'pi is idle; there is nothing to stop.' };
      return { message: 'The model is idle. With this version of pi, only Esc in its terminal stops a ! command.' };
    }
    return { message: `Stopped pi. ${await activity.stop((texts) => context.keep(texts))}`.trim() };
  });
  palette.addRootAction(catalog.abort, {
    order: 5,
    label: 'Session: Stop',
    description: 'Stop what pi is doing',
    available: () => runs.isRunning,
  });
}
