import assert from 'node:assert/strict';
import fs from 'node:fs';
import { enter, HOUR, leaves, type } from '../pi/sessions-fixtures';
import { draftTexts, type Editor, eventually, sharedPi, startEditor, until } from '../support';

describe('sessions, builtins and packages in VS Code', () => {
  const t = sharedPi('new', { files: { 'kit/prompts/local.md': 'From a folder', 'notes.txt': '' } });
  const conversation = ['Why is the total wrong?', 'It is rounded twice.', 'Then fix it', 'Rounding now happens once.'];
  let editor: Editor;
  before(async () => {
    editor = await startEditor({ sandbox: t.sandbox });
    await editor.waitForStatus('m1');
  });
  afterEach(() => editor.quickPick.close());

  const answer = async (title: string, text: string) => {
    await until(async () => (await editor.quickPick.title()).includes(title));
    await editor.quickPick.fill(text);
    await editor.press('Enter');
  };
  const editorText = async () =>
    (await editor.page.locator('.part.editor .view-lines').innerText()).replaceAll('\u00a0', ' ');

  it('searches, previews, renames and deletes sessions, and switches to all projects', async () => {
    const { quickPick } = editor;
    const checkout = t.sandbox.writeSession({ name: 'Checkout bug', messages: conversation });
    t.sandbox.writeSession({
      name: 'Release notes',
      messages: ['Draft them', 'Done'],
      modified: Date.now() - 3 * HOUR,
    });
    t.sandbox.writeSession({ name: 'Landing page', messages: ['Hello'], cwd: '~/site' });
    await editor.command('Pi: Resume Session');
    await quickPick.waitForRow('Release notes');
    await quickPick.type('rounded');
    await eventually(async () => assert.equal((await quickPick.rows())[0].detail, 'It is rounded twice.'));
    await quickPick.clickRowButton('Checkout bug', 'Preview');
    await eventually(async () => assert.match(await editorText(), /Rounding now happens once/));
    await editor.screenshot('sessions-search');

    await quickPick.clickRowButton('Checkout bug', 'Rename');
    await answer('Rename session', 'Totals');
    await quickPick.clickRowButton('Totals', 'Delete');
    const dialog = await editor.dialog();
    assert.match(dialog.text, /Delete "Totals"\?[^]*no drafts/);
    await editor.screenshot('sessions-delete');
    await dialog.click('Delete');
    await until(() => !fs.existsSync(checkout.path));

    await quickPick.waitForRow('Nothing matches');
    await quickPick.clickTitleButton('All Projects');
    assert.match((await quickPick.waitForRow('Landing page')).description, /^~\/site/);
    await editor.screenshot('sessions-all');
    await editor.command('Pi: Resume Session from Any Project');
    await quickPick.pick('Release notes');
    await t.client.waitForState({ sessionName: 'Release notes' });
  });

  it('renames, describes, exports and copies from the live session', async () => {
    await enter(t, conversation);
    await editor.command('Pi: Rename Session');
    await answer('Rename session', 'Rounding');
    await t.pi.waitFor('• Rounding');
    await editor.command('Pi: Session Info');
    assert.equal((await editor.quickPick.waitForRow('Messages')).description, '2 from you · 2 from pi');
    await editor.screenshot('session-info');
    await editor.command('Pi: Export Session');
    await answer('Export', 'out.jsonl');
    await editor.waitForToast('Exported the session to ~/project/out.jsonl');
    assert.match(t.sandbox.read('out.jsonl'), /Then fix it/);

    await editor.command('Pi: Copy Last Reply');
    await editor.waitForToast('Copied');
    await editor.openFile('notes.txt');
    await editor.press('Control+V');
    await eventually(async () => assert.equal(await editorText(), 'Rounding now happens once.'));
  });

  it('clones, forks and moves in the tree, keeping what is typed', async () => {
    const session = await enter(t, conversation);
    await type(t, 'Half a prompt');
    await editor.command('Pi: Clone Session');
    await leaves(t, session.id);
    await editor.command('Pi: Go to Message');
    await editor.quickPick.waitForRow('It is rounded twice.');
    await editor.screenshot('session-tree');
    await editor.quickPick.pick('It is rounded twice.');
    await editor.quickPick.pick('No summary');
    await editor.waitForToast('Moved to that message.');
    await t.pi.waitForEditor('Half a prompt');
    await editor.command('Pi: Fork Session');
    await editor.quickPick.pick('Then fix it');
    await t.pi.waitForEditor('Then fix it');
    assert.deepEqual(draftTexts(t.sandbox), ['Half a prompt']);
  });

  it("reloads, opens pi's settings, and installs and removes a package", async () => {
    await editor.command('Pi: Reload');
    await editor.waitForToast('Reloaded extensions');
    await editor.command("Pi: Open pi's Settings");
    await t.pi.waitFor('Auto-compact');
    t.pi.keys('Escape');
    await t.pi.caughtUp();

    await editor.command('Pi: Packages');
    await editor.quickPick.pick('Install a package');
    await answer('Install a package', './kit');
    await editor.quickPick.pick('For all projects');
    await (await editor.dialog()).click('Install');
    await editor.waitForToast('Installed ./kit. Reloaded pi.');
    await editor.command('Pi: Packages');
    await editor.quickPick.waitForRow('~/project/kit');
    await editor.screenshot('packages');
    await editor.quickPick.clickRowButton('~/project/kit', 'Remove');
    await (await editor.dialog()).click('Remove');
    await editor.waitForToast(/^Removed .* Reloaded pi\.$/);
  });
});
