// These also run on Windows, so they use neither tmux nor a POSIX shell: pi is the terminal's own process.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { ancestorsOf } from '../../common/src/client/ancestors';
import { isRunning } from '../../common/src/storage/instances';
import { BRIDGE, NODE, records, Sandbox, until } from '../support';
import { cliPath, runProgram } from '../support/inject';
import { piOf } from '../support/lines';

describe('on every platform', () => {
  let sandbox: Sandbox, terminal: vscode.Terminal, pid: number;
  const inject = (...args: string[]) => runProgram(sandbox, [NODE, cliPath(), ...args]);

  before(async () => {
    sandbox = await Sandbox.create({ home: os.homedir() });
    await vscode.extensions.getExtension('pi-palette.pi-palette')!.activate();
    const shellArgs = [piOf('new').cli, '-e', BRIDGE];
    terminal = vscode.window.createTerminal({ shellPath: NODE, shellArgs, cwd: sandbox.project, env: sandbox.env });
    sandbox.onDispose(() => terminal.dispose());
    ({ pid } = await until(() => records(sandbox).find((record) => isRunning(record.pid)), "pi's record", 45_000));
  });
  after(() => sandbox.dispose());

  it("finds the terminal among pi's ancestors", async () => {
    const ancestors = await ancestorsOf(pid);
    assert.ok(ancestors.length > 1 && ancestors.includes((await terminal.processId)!), `${ancestors}`);
  });

  it("sends a selection to the workspace's pi, under a relative path with forward slashes", async () => {
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(sandbox.write('my src/é.txt', 'one\r\ntwo')));
    editor.selection = new vscode.Selection(0, 0, 1, 3);
    await vscode.commands.executeCommand('piPalette.sendSelection', { submit: true, deliverAs: 'followUp' });
    await vscode.commands.executeCommand('workbench.action.closeActiveEditor');
    const { userTexts } = await sandbox.model.waitForRequest();
    assert.match(userTexts.at(-1)!, /path="my src\/é\.txt" lines="1-2"[^>]*>\none\r\ntwo\n/);
  });

  it("gets an answer through pi-inject, and an update of pi's record", async () => {
    sandbox.model.next({ text: 'Here I am' });
    assert.deepEqual(await inject('--wait', '--followup', 'Hello'), { code: 0, stdout: 'Here I am\n', stderr: '' });
    await inject('/name Portable');
    await until(() => records(sandbox).some(({ sessionName }) => sessionName === 'Portable'));
  });

  it("runs pi-inject through this platform's launcher", async () => {
    const script = path.join(sandbox.path('~/.pi/palette/bin'), 'pi-inject');
    const launcher = process.platform === 'win32' ? ['cmd.exe', '/d', '/c', `${script}.cmd`] : [script];
    await until(() => fs.existsSync(launcher.at(-1)!));
    assert.equal((await runProgram(sandbox, [...launcher, '--ping'])).stdout, 'pong\n');
  });

  it('forgets a pi that was killed', async () => {
    process.kill(pid, 'SIGKILL');
    await until(() => !isRunning(pid));
    assert.equal((await inject('--list', '--json')).stdout, '[]\n');
    assert.deepEqual(records(sandbox), []);
  });
});
