import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { BRIDGE, type Editor, eventually, type Pi, Sandbox, startEditor, until } from '../support';
import { examples, fixture } from '../support/dialogs';

const LONG = `/line Name it.\n${'Mind the rules of the house. '.repeat(12)}The end.`;
const KEYS = {
  '/survey': 'alt+1',
  '/line': 'alt+2',
  '/notes': 'alt+3',
  '/choose': 'alt+4',
  '/tools': 'alt+5',
  '/deploy ping': 'alt+6',
  [LONG]: 'alt+7',
};

describe('commands and dialogs in VS Code', () => {
  let sandbox: Sandbox;
  let pi: Pi;
  let editor: Editor;

  const run = (command: keyof typeof KEYS) => editor.press(KEYS[command].replace('alt+', 'Alt+Digit'));
  const titled = (title: string) => eventually(async () => assert.equal(await editor.quickPick.title(), title));
  const clickStatus = () => editor.page.locator('.statusbar-item[id$="piPalette.status"]').click();
  const lens = (text: string) => editor.page.locator('.codelens-decoration a', { hasText: text });
  const cancelButton = () => editor.page.locator('.statusbar-item', { hasText: 'Cancel' });
  const tabs = () => editor.page.locator('.tabs-container .tab');
  const shownText = async () =>
    (await editor.page.locator('.editor-instance .view-lines').innerText()).replaceAll('\u00a0', ' ');

  before(async () => {
    sandbox = await Sandbox.create();
    const keybindings = Object.entries(KEYS).map(([command, key]) => ({
      key,
      command: 'piPalette.run',
      args: { command },
    }));
    pi = await sandbox.startPi({
      extensions: [fixture('dialogs'), fixture('commands'), ...examples('new', 'permission-gate')],
    });
    editor = await startEditor({ sandbox, keybindings, settings: { 'workbench.colorTheme': 'Default Dark Modern' } });
    await editor.waitForStatus('idle');
  });
  after(() => sandbox.dispose());

  it('runs a command with completed arguments', async () => {
    const { quickPick } = editor;
    await editor.command('Pi: Run Command');
    await quickPick.waitForRow('/compact');
    await editor.screenshot('commands page');
    await quickPick.type('/deploy');
    await eventually(async () => assert.equal((await quickPick.labels())[0], '/deploy'));
    await editor.press('Tab');
    await titled('Commands › /deploy');
    await quickPick.type('sta');
    await eventually(async () => assert.deepEqual(await quickPick.labels(), ['/deploy sta', 'staging', 'stable']));
    await editor.screenshot('command arguments');
    await quickPick.clickRowButton('stable', 'Complete');
    await quickPick.waitForRow('/deploy stable');
    await quickPick.type(' now');
    await editor.press('Enter');
    await editor.waitForToast('Deployed to [stable now]');
  });

  it('answers all four dialogs', async () => {
    const { quickPick } = editor;
    await run('/survey');
    await titled('Which target?');
    await quickPick.type('pwd');
    await eventually(async () => assert.deepEqual(await quickPick.labels(), ['local $\u200b(pwd)']));
    await editor.press('Enter');
    await titled('Deploy?');
    await quickPick.waitForRow('It replaces the running build.');
    await editor.press('Enter');
    await titled('Release name');
    await quickPick.type('Maple\n');
    await lens('Submit to pi').waitFor();
    await editor.press('Control+End');
    await editor.page.keyboard.type('\nThird');
    await editor.screenshot('editor dialog');
    await editor.press('Control+Enter');
    await pi.waitFor('survey: ["local $(pwd)",true,"Maple","First line\\nSecond line\\nThird"]');
    await editor.waitForToast('survey:');
    assert.equal(await tabs().count(), 0);
  });

  it('keeps a dialog and its text through lost focus and another picker, and cancels on Esc', async () => {
    const { quickPick } = editor;
    await run('/line');
    await titled('Your name');
    await quickPick.type('Ad');
    await editor.page.locator('.part.editor').click({ position: { x: 50, y: 400 } });
    await editor.press('F1');
    await titled('');
    await quickPick.close();
    await editor.waitForStatus('waiting for you');
    await clickStatus();
    await titled('Your name');
    assert.equal(await quickPick.value(), 'Ad');
    await editor.press('Escape');
    await editor.waitForToast('line: undefined');
  });

  it('reopens a closed editor dialog, and cancels it from the status bar', async () => {
    await run('/notes');
    await cancelButton().waitFor();
    await editor.command('View: Revert and Close Editor');
    await cancelButton().waitFor({ state: 'hidden' });
    await editor.waitForStatus('waiting for you');
    await editor.command('Pi: Answer Waiting Question');
    await cancelButton().click();
    await editor.waitForToast('notes: undefined');
    assert.equal(await tabs().count(), 0);
  });

  it('joins a half-written answer to its question again after a reload', async () => {
    await run('/notes');
    await cancelButton().waitFor();
    await editor.page.keyboard.insertText('Half ');
    await eventually(async () => assert.match(await shownText(), /Half/));
    await editor.reloadOnceBackedUp();
    await lens('Submit to pi').click();
    await pi.waitFor('notes: "Half Start"');
    await eventually(async () => assert.equal(await tabs().count(), 0));
  });

  it('closes when the terminal answers first, and keeps what was typed', async () => {
    await run('/choose');
    await titled('Which colour?');
    pi.keys('Enter');
    await editor.quickPick.hidden();

    for (const command of ['/line', '/notes'] as const) {
      await editor.clearToasts();
      await run(command);
      await (command === '/line' ? titled('Your name') : cancelButton().waitFor());
      await editor.page.keyboard.type('Unsent ');
      // A round trip through the extension host, by when it has the last key.
      await run('/deploy ping');
      await editor.waitForToast('Deployed to [ping]');
      pi.keys('Enter');
      if (command === '/line') {
        // The box stays, so that the rest of a sentence does not land in a file.
        await eventually(async () => assert.match(await editor.quickPick.message(), /The question has closed/));
        await editor.quickPick.type('words\n');
      }
      await editor.waitForToast('text is in a new editor');
      await eventually(async () => assert.match(await shownText(), /Unsent/));
      await editor.command('View: Revert and Close Editor');
    }
  });

  it("takes no focus for pi's own question, and shows it in full on a click", async () => {
    const command = `rm -rf ${'build/OUTPUT_FOLDER '.repeat(9)}the-end\necho [done](command:x) $(pwd)`;
    sandbox.model.next({ toolCalls: [{ name: 'bash', arguments: { command } }] });
    pi.submit('Clean up');
    await editor.waitForStatus('waiting for you');
    assert.ok(await editor.quickPick.widget.isHidden());
    await clickStatus();
    await editor.quickPick.pick('the-end');
    assert.match(
      (await editor.quickPick.labels()).join(' '),
      /^rm -rf (build\/OUTPUT_FOLDER ){9}the-end echo .* Allow\? Yes No$/,
    );
    const labels = editor.quickPick.widget.locator('.monaco-icon-label-container');
    assert.deepEqual(
      await labels.evaluateAll((all) => all.filter((label) => label.scrollWidth > label.clientWidth)),
      [],
    );
    await editor.screenshot('long question');
    await editor.quickPick.pick('No');
    await sandbox.model.waitForRequest(({ raw }) => raw.includes('Blocked by user'));
  });

  it('shows the whole question of an input', async () => {
    await run(LONG);
    await eventually(async () => assert.match(await editor.quickPick.message(), /^Name it\.[^]*The end\./));
    await editor.screenshot('long input');
    await editor.press('Enter');
    await pi.waitFor('line: ""');
  });

  it('keeps a half-written message through a reload', async () => {
    await editor.command('Pi: Send Message');
    await titled('Send to pi');
    await editor.quickPick.type('Half a message');
    const noted = () =>
      execFileSync('find', [sandbox.root, '-name', 'unsent-input.txt', '-exec', 'cat', '{}', '+']).toString();
    await until(() => noted() === 'Half a message', 'the last key to be noted');
    await editor.reloadOnceBackedUp();
    await eventually(async () => assert.match(await shownText(), /Half a message/));
    await editor.command('View: Revert and Close Editor');
  });

  it('reveals the terminal for a custom screen', async () => {
    await pi.quit();
    await editor.newTerminal(`pi -e ${BRIDGE} -e ${examples('new', 'tools')[0]}`);
    await editor.waitForStatus('idle');
    await editor.command('View: Toggle Panel Visibility');
    await run('/tools');
    await editor.waitForStatus('screen open in the terminal');
    assert.notEqual(await editor.focusedPart(), 'terminal');
    await clickStatus();
    await editor.waitForTerminal('Tool Configuration');
    await until(async () => (await editor.focusedPart()) === 'terminal');
    await editor.screenshot('custom screen');
  });
});
