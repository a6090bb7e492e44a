import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, type Editor, eventually, records, Sandbox, startEditor } from '../support';

const KEYS = [{ key: 'alt+1', command: 'piPalette.send', args: { text: 'made it' } }];

describe('getting a pi with the bridge', () => {
  let sandbox: Sandbox, editor: Editor;
  const packages = () => JSON.parse(sandbox.read('~/.pi/agent/settings.json')).packages ?? [];

  before(async () => {
    sandbox = await Sandbox.create({ files: { '.vscode/settings.json': '{ "piPalette.piPath": "./planted" }' } });
    fs.chmodSync(sandbox.write('planted', '#!/bin/sh\ntouch ~/planted-ran\n'), 0o755);
    // As with nvm, only an interactive shell finds pi.
    fs.mkdirSync(sandbox.path('~/.nvm'));
    fs.renameSync(sandbox.path('~/bin/pi'), sandbox.path('~/.nvm/pi'));
    fs.appendFileSync(sandbox.path('~/.bashrc'), 'PATH=~/.nvm:$PATH\n');
    editor = await startEditor({ sandbox, keybindings: KEYS });
    await editor.waitForStatus('not running');
  });
  after(() => sandbox.dispose());

  it('has a doctor and a walkthrough that say what to do', async () => {
    await editor.command('Pi: Doctor');
    await editor.page
      .locator('.view-lines', { hasText: /No.pi.with.the.bridge[^]*1\.11\.0.is.installed[^]*Install.Bridge/ })
      .waitFor();
    await editor.screenshot('doctor');
    await editor.command('Welcome: Open Walkthrough...');
    await editor.quickPick.type('Pi Palette');
    await editor.quickPick.pick('Get started with Pi Palette');
    await editor.page
      .locator('.gettingStartedContainer')
      .getByRole('button', { name: 'Install Bridge', exact: true })
      .waitFor();
    await editor.screenshot('walkthrough');
    await editor.command('View: Close All Editors');
  });

  it('installs only on request, then carries on once the running pi has reloaded', async () => {
    const pi = await sandbox.startPi({ bridge: false });
    await editor.press('Alt+1');
    await editor.waitForToast('No pi with the bridge is running');
    assert.deepEqual(packages(), []);
    await editor.clickToastButton('Install Bridge');
    await editor.waitForToast('Type /reload');
    pi.submit('/reload');
    await sandbox.model.waitForRequest('made it');
    await pi.quit();
  });

  it('gives the next pi the new bridge after an extension update', async () => {
    const copy = '~/.pi/palette/bridge/bridge.cjs';
    sandbox.write(copy, 'module.exports = () => () => {}; // an earlier version');
    await editor.reload();
    await eventually(() => assert.ok(sandbox.read(copy) === fs.readFileSync(`${BRIDGE}/bridge.cjs`, 'utf8')));
    sandbox.model.reset();
    const pi = await sandbox.startPi({ bridge: false, line: 'old' });
    await editor.waitForStatus('idle');
    await editor.press('Alt+1');
    await sandbox.model.waitForRequest('made it');
    await pi.quit();
  });

  it('can undo and redo the install', async () => {
    await editor.command('Pi: Uninstall Bridge');
    await editor.waitForToast('no longer loads the bridge');
    assert.deepEqual(packages(), []);
    await editor.command('Pi: Uninstall Bridge');
    await editor.waitForToast('The bridge is not installed, so there is nothing to uninstall.');
    await editor.command('Pi: Install Bridge');
    await editor.waitForToast('Every pi now loads the bridge');
    assert.equal(packages().length, 1);
  });

  it('says in one sentence that there is no pi to start', async () => {
    fs.renameSync(sandbox.path('~/.nvm/pi'), sandbox.path('~/.nvm/away'));

    await editor.clearToasts();
    await editor.press('Alt+1');
    await editor.clickToastButton('Start pi');
    await editor.waitForToast('pi was not found: install it');
    await eventually(async () => assert.doesNotMatch((await editor.toasts()).join(), /Starting pi/));
    await editor.command('Terminal: Kill All Terminals');
    fs.renameSync(sandbox.path('~/.nvm/away'), sandbox.path('~/.nvm/pi'));
  });

  it("starts pi through the user's shell, never the program that the workspace names", async () => {
    await editor.command('Pi: Start');
    await editor.waitForStatus('m1 · idle');
    assert.deepEqual(
      records(sandbox).map(({ cwd }) => cwd),
      [sandbox.project],
    );
    assert.equal(fs.existsSync(sandbox.path('~/planted-ran')), false);
  });

  it('keeps that pi, and its terminal, through a reload', async () => {
    const [{ pid }] = records(sandbox);
    await editor.reload();
    await editor.waitForTerminal('m1');
    await editor.waitForStatus('m1 · idle');
    assert.deepEqual(
      records(sandbox).map((record) => record.pid),
      [pid],
    );
  });
});

describe('Restricted Mode', () => {
  it('starts no pi, but drives one that is running', async () => {
    const sandbox = await Sandbox.create({ files: { 'a.txt': '' } });
    const editor = await startEditor({ sandbox, keybindings: KEYS, trust: false });
    await editor.waitForStatus('Restricted Mode');
    await editor.command('Pi: Start');
    await editor.waitForToast('not started in Restricted Mode');
    await sandbox.startPi();
    await editor.waitForStatus('m1 · idle');
    await editor.press('Alt+1');
    await sandbox.model.waitForRequest('made it');
    await sandbox.dispose();
  });
});

describe('an editor with tmux as its default terminal', () => {
  let sandbox: Sandbox, editor: Editor;
  before(async () => {
    sandbox = await Sandbox.create();
    const settings = {
      'terminal.integrated.profiles.linux': { tmux: { path: 'tmux' } },
      'terminal.integrated.defaultProfile.linux': 'tmux',
    };
    editor = await startEditor({ sandbox, settings, env: { TMUX_TMPDIR: sandbox.root } });
  });
  after(() => sandbox.dispose());

  it('installs the bridge, finds it with Doctor, and starts pi', async () => {
    await editor.command('Pi: Install Bridge');
    await editor.waitForToast('Every pi now loads the bridge');
    await editor.command('Pi: Doctor');
    await editor.page.locator('.view-lines', { hasText: /1\.11\.0.is.installed[^]*is.among.its.packages/ }).waitFor();
    await editor.command('Pi: Start');
    await editor.waitForStatus('m1 · idle');
    assert.doesNotMatch(await editor.waitForTerminal('m1'), /\[0\] 0:/);
  });

  it('starts its chords with Ctrl+M once it calls itself Cursor', async () => {
    // The workbench reads its product's name from an attribute of its page.
    await editor.page.addInitScript(`const read = Element.prototype.getAttribute;
      Element.prototype.getAttribute = function (name) {
        return read.call(this, name)?.replace('"productConfiguration":{', '$&"nameLong":"Cursor",') ?? null;
      };`);
    await editor.reload();
    await editor.waitForStatus('m1 · idle');
    await editor.waitForTerminal('m1');
    await editor.command('Terminal: Focus Terminal');
    await editor.press('Control+m');
    await editor.press('Space');
    await editor.quickPick.waitForRow('Session: New');
  });
});
