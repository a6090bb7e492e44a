import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import * as vscode from 'vscode';
import { isRunning } from '../../common/src/storage/instances';
import { recordOf, records, Sandbox, until } from '../support';
import { bash, toolResults } from '../support/review';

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

  it("starts pi where the Python extension does not type its activation line, with pi-inject on pi's PATH", async () => {
    // The Python extension's own rule, for every terminal that opens.
    const python = vscode.window.onDidOpenTerminal((terminal) => {
      sandbox.onDispose(() => terminal.dispose());
      if (!(terminal.creationOptions as vscode.TerminalOptions).hideFromUser)
        terminal.sendText('source .venv/bin/activate');
    });
    const known = records(sandbox).map(({ pid }) => pid);
    await vscode.commands.executeCommand('piPalette.start');
    const { pid } = await until(() => records(sandbox).find(({ pid }) => !known.includes(pid)), 'the new pi', 45_000);
    sandbox.onDispose(() => (process.kill(pid, 'SIGKILL'), until(() => !isRunning(pid), 'that pi to end')));
    python.dispose();
    sandbox.model.reset();
    sandbox.model.next({ toolCalls: [bash('command -v pi-inject')] });
    vscode.window.activeTerminal!.sendText('Mine\r', false);
    await until(() => sandbox.model.requests[1]);
    assert.deepEqual(
      [sandbox.model.userTexts(), toolResults(sandbox)[0].trim()],
      [['Mine'], sandbox.path('~/.pi/palette/bin/pi-inject')],
    );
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
