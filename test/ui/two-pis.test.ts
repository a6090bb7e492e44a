import assert from 'node:assert/strict';
import fs from 'node:fs';
import { SWITCHES } from '../pi/drafts-fixtures';
import {
  BRIDGE,
  Client,
  type Editor,
  eventually,
  type Pi,
  recordOf,
  records,
  Sandbox,
  startEditor,
  until,
} from '../support';
import { fixture } from '../support/dialogs';
import { edit, git, startRun, toolResults, write } from '../support/review';
const KEYS = [
  { key: 'alt+1', command: 'piPalette.sendSelection', args: { prompt: 'Explain', submit: true } },
  { key: 'alt+2', command: 'piPalette.run', args: { command: '/notes' } },
];
/** Each pi runs a different model, which shows in its requests. */
const MODELS = { api: 'm2', web: 'm3' };

describe('what is sent, with a pi in api/ and one in web/', () => {
  let sandbox: Sandbox, editor: Editor;
  const clients = {} as Record<string, Client>;

  const row = (name: string) => editor.page.locator('.part.sidebar .monaco-list-row', { hasText: name });
  const menu = (title: string) => editor.page.getByRole('menuitem', { name: title }).click({ delay: 200 });
  const promptOf = (name: string) =>
    clients[name].run('copyEditor').then(
      ({ copy }) => copy!,
      () => '',
    );
  /** Waits for the marker in one pi's prompt, checks that no other has any, and empties it. */
  async function arrives(name: string, marker: RegExp) {
    await eventually(async () => assert.match(await promptOf(name), marker));
    const text = await promptOf(name);
    await clients[name].run('saveDraft');
    for (const other of Object.keys(clients)) assert.equal(await promptOf(other), '', other);
    return text;
  }
  async function connect(name: string, folder = name) {
    const { pid } = await until(
      () => records(sandbox).find(({ cwd }) => cwd === sandbox.path(folder)),
      `${name}'s pi`,
      45_000,
    );
    return (clients[name] = await Client.connect(sandbox, { pid } as Pi));
  }
  async function useApiTerminal() {
    await editor.command('Terminal: Focus Terminal');
    await editor.page.locator('.terminal-tabs-entry').nth(1).click();
    await editor.waitForTerminal('project/api');
    await editor.page.locator('.terminal-wrapper.active').click();
    await editor.page.keyboard.type('x');
    await until(async () => (await promptOf('api')) === 'x', 'the key');
    await editor.press('Backspace');
    await until(async () => (await promptOf('api')) === '', 'the key');
    await editor.waitForStatus('api: m2');
  }
  async function selectInWeb() {
    await editor.openFile('web/w.js');
    await editor.selectLines(1, 1);
  }

  before(async () => {
    sandbox = await Sandbox.create({
      files: { 'api/x.js': 'api();\n', 'web/w.js': 'web();\n', '.gitignore': '.worktrees\n' },
    });
    for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start'], ['worktree', 'add', '.worktrees/fix']])
      git(sandbox, ...step);
    editor = await startEditor({
      sandbox,
      keybindings: KEYS,
      settings: { 'terminal.integrated.tabs.focusMode': 'singleClick' },
    });
    for (const name of ['web', 'api'] as const) {
      await editor.newTerminal(
        `cd ${name} && pi -e '${BRIDGE}' -e '${fixture('dialogs')}' --model mock/${MODELS[name]}`,
      );
      await connect(name);
    }
  });
  beforeEach(() => sandbox.model.reset());
  after(() => sandbox.dispose());

  it("takes a right-clicked file to its folder's pi, whichever was used last", async () => {
    await selectInWeb();
    await editor.contextMenu('Send selection to pi');
    await arrives('web', /^\[w\.js:1#/);
    await row('api').click();
    await row('x.js').click({ button: 'right' });
    await menu('Send file to pi');
    await arrives('api', /^\[x\.js#/);
  });

  it('gives each pi its share of several files, and names both', async () => {
    await row('w.js').click();
    await row('x.js').click({ modifiers: ['Control'] });
    await row('w.js').click({ button: 'right' });
    await menu('Send file to pi');
    await editor.waitForToast("api: Added x.js to pi's prompt");
    await editor.waitForToast("web: Added w.js to pi's prompt");
    await editor.screenshot('two pis');
    for (const client of Object.values(clients)) await client.run('saveDraft');
  });

  it("takes a selection to its file's pi after typing in the other, by key, by Ask pi and after a reload", async () => {
    await selectInWeb();
    await useApiTerminal();
    await editor.press('Control+k');
    await editor.press('l');
    await arrives('web', /w\.js:1/);

    await useApiTerminal();
    await editor.command('Pi: Ask pi about selection');
    await eventually(async () => assert.equal(await editor.quickPick.title(), 'web: Ask pi about w.js'));
    await editor.quickPick.type('Why?\n');
    assert.equal((await sandbox.model.waitForRequest('Why?')).body.model, MODELS.web);

    await useApiTerminal();
    await selectInWeb();
    await editor.reload();
    await editor.waitForTerminal('project/api');
    await editor.waitForStatus('web: m3');
    await editor.page.locator('.editor-instance .view-lines', { hasText: 'web' }).waitFor();
    await editor.command('Pi: Send selection to pi');
    await arrives('web', /w\.js:1/);
  });

  it("opens the file's pi by the default key in the editor, after typing in the other", async () => {
    await selectInWeb();
    await useApiTerminal();
    await editor.page.locator('.tab', { hasText: 'w.js' }).click();
    await editor.page.locator('.editor-instance .monaco-editor.focused').waitFor();
    await editor.press('Control+k');
    await editor.press('Space');
    await eventually(async () => assert.equal(await editor.quickPick.title(), 'web: Pi'));
    await editor.quickPick.close();
  });

  it("takes what is done in a question's document to the pi that asked", async () => {
    await editor.openFile('web/w.js');
    await editor.waitForStatus('web: m3');
    await editor.press('Alt+2');
    await editor.waitForStatus(/web: Submit to pi/);
    await useApiTerminal();
    await editor.command('View: Focus First Editor Group');
    await editor.press('Control+a');
    await editor.press('Control+k');
    await editor.press('l');
    await eventually(async () => assert.match(await promptOf('web'), /Untitled/));
    await editor.page.locator('.statusbar-item', { hasText: 'Cancel' }).click();
    await clients.web.waitForState({ activity: 'idle' });
    await arrives('web', /Untitled/);
  });

  it("takes a shell's last command to the pi of the shell's folder, and names the folder", async () => {
    await selectInWeb();
    await editor.newTerminal('cd api');
    await editor.waitForTerminal(/api \$$/);
    await editor.page.keyboard.type('echo built\n');
    await editor.waitForTerminal(/\nbuilt\napi \$$/);
    await editor.openFile('web/w.js');
    await editor.command('Pi: Send last command to pi');
    await clients.api.run('send', { text: await arrives('api', /^\[terminal#/) });
    assert.match((await sandbox.model.waitForRequest('built')).userTexts.at(-1)!, /last command in ~\/project\/api /);
  });

  it('names the pi whose changes it counts, and reviews those', async () => {
    await selectInWeb();
    await startRun({ sandbox, client: clients.api }, 'Fix it', [edit('x.js', 'api()', 'fixed()')]);
    await editor.waitForStatus('api: 1 file changed');
    await editor.waitForStatus('web: m3');
    await editor.command('Pi: Review Changes');
    await editor.page.locator('.tab', { hasText: 'api: Run' }).waitFor();
    await editor.page.locator('.view-line', { hasText: 'fixed' }).first().click();
    await editor.command('View: Close All Editors');
  });

  it("gives the reason when a pi out of sight fails, and keeps the other's selection from its vscode tool", async () => {
    sandbox.write(SWITCHES, '{ "vscodeTool": true }');
    await selectInWeb();
    await until(
      async () => (
        await clients.api.page('settings'),
        (await clients.api.page('capabilities')).labels.includes('vscode: on')
      ),
      "api's tool",
    );
    sandbox.model.next(
      { toolCalls: [{ name: 'vscode', arguments: { op: 'state' } }] },
      { status: 429, error: 'Rate limit reached' },
    );
    await clients.api.run('send', { text: 'Look' });
    await editor.waitForToast(/pi in api stopped on an error: 429.*Rate limit reached/);
    assert.match(toolResults(sandbox).at(-1)!, /^No active file\.\nOpen: /);
    await editor.clearToasts();
  });

  it('shows one proposal at a time, and takes no double click for two answers', async () => {
    sandbox.write(SWITCHES, '{ "approveEdits": true }');
    for (const name of ['web', 'api']) {
      await startRun({ sandbox, client: clients[name] }, 'Propose', [write('new.txt', name)]);
      await clients[name].waitForState({ activity: 'waiting' });
      await editor.waitForStatus('web: pi proposes new.txt');
    }
    await editor.page.locator('.statusbar-item', { hasText: 'web: Accept' }).dblclick({ delay: 50 });
    await editor.page.locator('.tab', { hasText: 'api: new.txt' }).waitFor();
    await editor.waitForStatus('api: Accept');
    await until(() => fs.existsSync(sandbox.path('web/new.txt')));
    await clients.api.run('abort');
    assert.ok(!fs.existsSync(sandbox.path('api/new.txt')));
    fs.rmSync(sandbox.path(SWITCHES));
  });

  it("takes a selection in a worktree's review to the pi that made the run, with the real path", async () => {
    const pi = await sandbox.startPi({ cwd: '.worktrees/fix', args: ['--model', 'mock/beta-mini'] });
    const client = await connect('fix', '.worktrees/fix');
    await startRun({ sandbox, client }, 'Branch work', [edit('web/w.js', 'web()', 'branched()')]);

    await editor.waitForToast('pi in fix has finished');
    await editor.page
      .locator('.notification-toast', { hasText: 'pi in fix' })
      .getByRole('button', { name: 'Review' })
      .click();
    await editor.page.locator('.view-line', { hasText: 'branched' }).first().click();
    await editor.press('Control+a');
    await editor.press('Alt+1');
    const { body, userTexts } = await sandbox.model.waitForRequest('Explain');
    assert.equal(body.model, 'beta-mini');
    assert.match(userTexts.at(-1)!, /path="web\/w\.js".* source="the file as it was after run 1">\nbranched/);
    await pi.stop();
    delete clients.fix;
    await editor.command('View: Close All Editors');
  });

  it('passes over a suspended pi, and asks once for a folder whose pi has gone', async () => {
    const [{ pid }, { pid: apiPid }] = [clients.web.link.record, clients.api.link.record];
    await useApiTerminal();
    const second = await sandbox.startPi({ cwd: 'api', args: ['--model', 'mock/beta-mini'] });
    await recordOf(sandbox, second);
    await editor.press('Control+z');
    await editor.waitForTerminal('Stopped');
    await editor.openFile('api/x.js');
    await editor.press('Alt+1');
    assert.equal((await sandbox.model.waitForRequest('x.js')).body.model, 'beta-mini');
    await editor.command('Pi: Choose Running pi');
    await eventually(async () =>
      assert.ok((await editor.quickPick.rows()).some(({ detail }) => detail.includes(`suspended · pid ${apiPid}`))),
    );
    await editor.quickPick.close();
    process.kill(apiPid, 'SIGKILL');

    process.kill(pid, 'SIGTERM');
    await until(() => clients.web.link.channel.closed.aborted, "web's pi to go");
    await selectInWeb();
    await editor.press('Alt+1');
    await eventually(async () =>
      assert.equal(await editor.quickPick.title(), 'No pi runs in web. Which one should be used?'),
    );
    await editor.screenshot('no pi for the folder');
    assert.equal(sandbox.model.requests.length, 1);
    await editor.quickPick.pick('~/project/api');
    await second.waitFor('Reply 2.');
    await editor.waitForStatus('idle');
    await editor.press('Alt+1');
    await second.waitFor('Reply 3.');
  });
});
