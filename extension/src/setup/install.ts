import * as vscode from 'vscode';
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
  await withProgress('Uninstalling the bridge', () => runPi(['remove', bridge.folder]));
}
