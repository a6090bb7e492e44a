import { existsSync } from 'node:fs';
import { messageOf } from '../../../../common/src/protocol/errors';
import { otherStartupRunner } from '../../host/packages/overlapping';
import { agentFile } from '../../host/packages/settings';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import { type Classify, readStartupCommands } from './list';
import { ReloadGuard } from './reload-guard';

export function addStartupCommands({ host, commands }: Kit, classify: Classify): void {
  const guard = new ReloadGuard();
  const report = (what: string, error: unknown): void => {
    notifyInTerminal(host, { message: `${what} ${messageOf(error)}`, level: 'error' });
  };

  const runAll = async (): Promise<void> => {
    await host.gate.pass();
    const file = agentFile('startup-commands.json');
    if (!existsSync(file) || otherStartupRunner(host)) return;
    const list = await readStartupCommands(file, classify);
    if (list.length === 0) return;
    guard.dispatch(list, ({ position, name, args }) =>
      commands.runExtensionCommand(name, args).catch((error: unknown) => {
        report(`Startup command ${position} failed:`, error);
      }),
    );
  };

  host.onPi('session_shutdown', ({ reason }) => {
    if (reason === 'reload') guard.reloading();
  });
  host.on('settled', (reason) => {
    if (reason !== 'startup' && reason !== 'reload') return;
    runAll().catch((error: unknown) => report('No startup command was run.', error));
  });
}
