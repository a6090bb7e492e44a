import * as vscode from 'vscode';
import { bridgesIn } from '../../../common/src/client/installation';
import { realPath, tildePath } from '../../../common/src/storage/paths';
import type { BridgeCopy } from './bridge-copy';
import { runPi } from './pi-command';

function withProgress<Result>(title: string, work: () => Promise<Result>): Thenable<Result> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, work);
}

/** pi edits its own settings, so the bridge shows in `pi list` like any other package. */
export async function installBridge(bridge: BridgeCopy): Promise<void> {
  await withProgress('Installing the bridge', async () => runPi(['install', await bridge.update()]));
}

export async function uninstallBridge(bridge: BridgeCopy): Promise<void> {
  await withProgress('Uninstalling the bridge', async () => {
    const installed = bridgesIn(await runPi(['list'])).map(realPath);
    if (installed.includes(realPath(bridge.folder))) return runPi(['remove', bridge.folder]);
    if (!installed[0]) throw new Error('The bridge is not installed, so there is nothing to uninstall.');
    throw new Error(
      `The bridge in ${tildePath(installed[0])} was not installed from here. Remove it with "pi remove".`,
    );
  });
}
