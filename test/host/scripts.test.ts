import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import * as vscode from 'vscode';
import { recordOf, Sandbox, until } from '../support';

describe('scripts and start-up in VS Code', () => {
  let sandbox: Sandbox;

  before(async () => {
    sandbox = await Sandbox.create({ home: os.homedir() });
    await vscode.extensions.getExtension('pi-palette.pi-palette')!.activate();
  });
  after(() => sandbox.dispose());

  it('has pi-inject in an integrated terminal, even one without node', async () => {
    await recordOf(sandbox, await sandbox.startPi());
    await until(() => fs.existsSync(sandbox.path('~/.pi/palette/bin/pi-inject')));
    const terminal = vscode.window.createTerminal();
    sandbox.onDispose(() => terminal.dispose());
    terminal.sendText('found=$(command -v pi-inject); PATH=/nowhere "$found" "From the terminal"');
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['From the terminal']);
  });

  it('checks startup-commands.json against its schema', async () => {
    const content = '{"commands": [\n"/budget 5",\n"a prompt"\n]}';
    const file = vscode.Uri.file(sandbox.write('~/.pi/agent/startup-commands.json', content));
    await vscode.window.showTextDocument(file);
    sandbox.onDispose(() => vscode.commands.executeCommand('workbench.action.closeActiveEditor'));
    await until(() => vscode.languages.getDiagnostics(file).length);
    assert.deepEqual(
      vscode.languages.getDiagnostics(file).map(({ range, message }) => [range.start.line, message.slice(0, 27)]),
      [[2, 'Write one extension command']],
    );
  });
});
