import assert from 'node:assert/strict';
import { draftsFile, stashed, SWITCHES, typeIn, writeDrafts, writeStash } from '../pi/drafts-fixtures';
import { draftTexts, type Editor, eventually, type Linked, startEditor, startLinked } from '../support';

describe('drafts, the stash and settings in VS Code', () => {
  let t: Linked;
  let editor: Editor;
  before(async () => {
    t = await startLinked('new');
    editor = await startEditor({ sandbox: t.sandbox });
    await editor.waitForStatus('m1');
  });
  afterEach(() => editor.quickPick.close());
  after(() => t.sandbox.dispose());

  const shows = (...labels: string[]) =>
    eventually(async () => assert.deepEqual(await editor.quickPick.labels(), labels));
  const documentLine = (text: string) => editor.page.locator('.editor-instance .view-line', { hasText: text });

  it('saves a draft, and swaps the latest with what is typed', async () => {
    await typeIn(t, 'first thought');
    await editor.command('Pi: Save Draft');
    await editor.waitForToast('Draft saved.');
    await typeIn(t, 'second thought');
    await editor.command('Pi: Restore Latest Draft');
    await t.pi.waitForEditor('first thought');
    assert.deepEqual(draftTexts(t.sandbox), ['second thought']);
  });

  it('previews, deletes, searches and restores drafts, by key and by button', async () => {
    const long = `Split the parser${', and again'.repeat(9)}\nthen feed the aardvark`;
    const odd = '$(trash) is [text](command:x)';
    writeDrafts(t.sandbox, t.client.state.sessionId, ['Why is\nlogin slow?', odd, 'Tidy\nthe logs', long]);
    writeDrafts(t.sandbox, 'deleted', ['Left behind']);
    await editor.command('Pi: Drafts');
    assert.equal((await editor.quickPick.waitForRow('Left behind')).separator, 'From closed sessions');
    assert.deepEqual((await editor.quickPick.waitForRow('(trash)')).icons, []);
    await editor.press('Control+p');
    await documentLine('login slow?').waitFor();
    await editor.screenshot('drafts');
    await editor.press('Control+d');
    await eventually(() => assert.equal(draftTexts(t.sandbox).length, 4));
    await eventually(async () => assert.equal((await editor.quickPick.labels()).length, 4));
    await editor.quickPick.clickRowButton('Tidy', 'Preview');
    await documentLine('the logs').waitFor();
    await editor.quickPick.clickRowButton('Tidy', 'Delete');
    await eventually(async () => assert.equal((await editor.quickPick.labels()).length, 3));
    await editor.quickPick.type('aardvark');
    await editor.press('Enter');
    await t.pi.waitForEditor(/feed the aardvark$/);
    assert.deepEqual(draftTexts(t.sandbox, t.client.state.sessionId), ['first thought', odd]);
  });

  it('offers Undo for a deletion, and lists what was removed', async () => {
    await editor.clearToasts();
    await editor.command('Pi: Drafts');
    await editor.quickPick.waitForRow('first thought');
    await editor.press('Control+d');
    await editor.waitForToast('Draft deleted');
    await editor.screenshot('draft deleted');
    await editor.clickToastButton('Undo');
    await eventually(() => assert.ok(draftTexts(t.sandbox).includes('first thought')));
    await editor.command('Pi: Recently Removed');
    await editor.quickPick.waitForRow('Tidy the logs');
    await editor.screenshot('recently removed');
    await editor.quickPick.pick('Tidy the logs');
    await eventually(() => assert.ok(draftTexts(t.sandbox).includes('Tidy\nthe logs')));
  });

  it('stashes under a name, then restores, moves and clears', async () => {
    writeStash(t.sandbox, { 'Release checklist': 'Bump the version\nTag it', Spare: 'Spare' });
    await editor.command('Pi: Stash Prompt');
    await eventually(async () => assert.match(await editor.quickPick.title(), /^Stash as/));
    await editor.quickPick.type('Parser\n');
    await t.pi.waitForEditor('');
    await editor.command('Pi: Stash');
    await shows('Parser', 'Release checklist', 'Spare');
    await editor.screenshot('stash');
    await editor.quickPick.clickRowButton('Spare', 'Move to drafts');
    await shows('Parser', 'Release checklist');
    await editor.quickPick.pick('Release checklist');
    await t.pi.waitForEditor('Bump the version\nTag it');
    assert.equal(stashed(t.sandbox).length, 2);

    await editor.command('Pi: Stash');
    await editor.quickPick.waitForRow('Parser');
    await editor.quickPick.clickTitleButton('Clear all');
    const dialog = await editor.dialog();
    assert.match(dialog.text, /all 2 entries/);
    await dialog.click('Clear');
    await editor.quickPick.waitForRow('The stash is empty');
    assert.deepEqual(stashed(t.sandbox), []);
  });

  it('opens a draft as a document, and saves it back', async () => {
    const { sessionId } = t.client.state;
    writeDrafts(t.sandbox, sessionId, ['Rough idea']);
    await editor.command('Pi: Drafts');
    await editor.quickPick.clickRowButton('Rough idea', 'Open in editor');
    await documentLine('Rough idea').click();
    await editor.press('End');
    await editor.page.keyboard.type(', refined.');
    await editor.press('Control+s');
    await eventually(() => assert.deepEqual(draftTexts(t.sandbox, sessionId), ['Rough idea, refined.']));
    await editor.screenshot('draft document');
  });

  it('names a damaged drafts file, and leaves it and the prompt alone', async () => {
    const file = draftsFile(t.client.state.sessionId);
    const typed = t.pi.editorText();
    t.sandbox.write(file, '{"version": 1,');
    await editor.command('Pi: Save Draft');
    await editor.waitForToast(/Cannot read .*invalid JSON/);
    await editor.command('Pi: Drafts');
    await editor.quickPick.waitForRow(/Cannot read .*invalid JSON/);
    await editor.screenshot('drafts damaged');
    assert.deepEqual([t.sandbox.read(file), t.pi.editorText()], ['{"version": 1,', typed]);
  });

  it('turns a switch on in Palette Settings', async () => {
    await editor.command('Pi: Palette Settings');
    await editor.quickPick.pick('Coloured footer: off');
    await editor.quickPick.waitForRow('Coloured footer: on');
    await editor.screenshot('palette settings');
    assert.deepEqual(JSON.parse(t.sandbox.read(SWITCHES)), { footer: true });
  });
});
