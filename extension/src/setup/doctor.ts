import * as vscode from 'vscode';
import { diagnose, findingLine } from '../../../common/src/client/doctor';
import { PRODUCT_VERSION } from '../../../common/src/protocol/version';
import type { Previews } from '../quick-pick/previews';
import { runPi } from './pi-command';

export async function showDoctor(previews: Previews): Promise<void> {
  const { remoteName } = vscode.env;
  const findings = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Looking for pi' },
    () =>
      diagnose({ runPi, howToInstall: 'Run "Pi: Install Bridge"', remote: remoteName && `a remote (${remoteName})` }),
  );
  const text = [`Pi Palette ${PRODUCT_VERSION} in VS Code ${vscode.version}`, ...findings.map(findingLine)].join(
    '\n\n',
  );
  await previews.show({ title: 'Pi Doctor', text: `${text}\n`, extension: 'md' });
}
