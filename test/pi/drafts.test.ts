import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Client, draftTexts, forEachLine, sharedPi } from '../support';
import { draftsFile, typeIn, writeDrafts } from './drafts-fixtures';

const INLINE_SCREEN = `export default (pi) => pi.registerShortcut('ctrl+q', {
  handler: (ctx) => void ctx.ui.custom((_tui, _theme, _keys, done) =>
    ({ render: () => ['AN INLINE SCREEN'], invalidate() {}, handleInput: () => done() })),
});`;

forEachLine('drafts', (line) => {
  const t = sharedPi(line, { files: { 'screen.js': INLINE_SCREEN }, extensions: ['screen.js'] });
  const own = () => t.client.state.sessionId;
  const texts = () => draftTexts(t.sandbox, own());

  it('are saved untrimmed and newest first, in a private file of the original format', async () => {
    await assert.rejects(t.client.run('saveDraft'), /Nothing to save/);
    await assert.rejects(t.client.run('restoreDraft'), /no drafts/);
    for (const text of ['first', '  second\nline']) {
      await typeIn(t, text);
      await t.client.run('saveDraft');
      await t.pi.waitForEditor('');
    }
    const raw = t.sandbox.read(draftsFile(own()));
    const { drafts } = JSON.parse(raw);
    assert.equal(raw, `${JSON.stringify({ version: 1, drafts }, null, 2)}\n`);
    assert.deepEqual(texts(), ['  second\nline', 'first']);
    assert.deepEqual(Object.keys(drafts[0]), ['id', 'text', 'savedAt']);
    assert.match(drafts[0].id, /^[0-9a-f-]{36}$/);
    assert.equal(new Date(drafts[0].savedAt).toISOString(), drafts[0].savedAt);
    const file = t.sandbox.path(draftsFile(own()));
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    assert.equal(fs.statSync(path.dirname(file)).mode & 0o777, 0o700);
  });

  it('are listed, searched by their full text, previewed, copied and deleted', async () => {
    const rootLabels = async () => (await t.client.page('root')).labels;
    assert.ok(!(await rootLabels()).includes('Editor: Restore Latest Draft'));
    const long = `${'Split the parser. '.repeat(20)}\nthen feed the aardvark`;
    writeDrafts(t.sandbox, own(), ['Why is login slow?', long]);
    assert.ok((await rootLabels()).includes('Editor: Restore Latest Draft'));
    assert.ok((await rootLabels()).includes('Drafts (2)'));
    const { rows } = await t.client.page('drafts');
    assert.deepEqual(
      rows.map((row) => row.description),
      ['1h ago · 1 line', '2h ago · 2 lines'],
    );
    assert.deepEqual((await t.client.page('drafts', 'aardvrk')).labels, [rows[1].label]);
    assert.ok((await t.client.page('root', 'aardvark')).labels.includes(rows[1].label));
    assert.equal((await t.client.pick('drafts', 'Split', 'preview')).document?.text, long);
    assert.equal((await t.client.pick('drafts', 'Split', 'copy')).copy, long);
    await t.client.pick('drafts', 'Why', 'delete');
    assert.deepEqual(texts(), [long]);
  });

  it("swap places with the editor's text, and nothing is sent", async () => {
    writeDrafts(t.sandbox, own(), ['newer', 'older']);
    await typeIn(t, 'half a prompt');
    const page = await t.client.open('drafts');
    assert.match((await page.act('older')).message!, /now the newest draft/);
    await t.pi.waitForEditor('older');
    assert.deepEqual(texts(), ['half a prompt', 'newer']);
    await assert.rejects(page.act('older'), /no longer exists/);
    await t.client.run('restoreDraft');
    await t.pi.waitForEditor('half a prompt');
    assert.deepEqual(texts(), ['older', 'newer']);
    assert.equal(t.sandbox.model.requests.length, 0);
  });

  it('hold all of a paste that the editor shows as a marker', async () => {
    const pasted = Array.from({ length: 50 }, (_, index) => `line ${index}`).join('\n');
    t.pi.paste(pasted);
    await t.pi.waitForEditor(/\[paste #\d+ \+50 lines\]/);
    await t.client.run('saveDraft');
    assert.deepEqual(texts(), [pasted]);
    await t.client.run('restoreDraft');
    t.pi.keys('Enter');
    assert.deepEqual((await t.sandbox.model.waitForRequest()).userTexts, [pasted]);
  });

  it('keep escape sequences from the terminal', async () => {
    writeDrafts(t.sandbox, own(), ['red \x1b[31mtext\x1b]0;hijacked\x07\x1b[201~\rnext']);
    assert.deepEqual((await t.client.page('drafts')).labels, ['red text next']);
    await t.client.run('restoreDraft');
    await t.pi.waitForEditor('red text\nnext');
    assert.doesNotMatch(t.pi.title(), /hijacked/);
    assert.equal(t.sandbox.model.requests.length, 0);
  });

  it("stay put while an extension's screen would undo the change", async () => {
    writeDrafts(t.sandbox, own(), ['saved']);
    await typeIn(t, 'typed');
    t.pi.keys('C-q');
    await t.pi.waitFor('AN INLINE SCREEN');
    for (const action of ['saveDraft', 'restoreDraft', 'stashPrompt'])
      await assert.rejects(t.client.run(action), /screen is open/);
    t.pi.keys('x');
    await t.pi.waitForEditor('typed');
    assert.deepEqual(texts(), ['saved']);
  });

  it('never overwrite a damaged file', async () => {
    const draft = { id: 'a', text: 'mine', savedAt: '2026-01-01' };
    const file = (...drafts: object[]) => JSON.stringify({ version: 1, drafts });
    await typeIn(t, 'typed');
    for (const [content, cause] of [
      [file(draft).slice(0, -4), /invalid JSON/],
      [JSON.stringify({ version: 2, drafts: [] }), /"version"/],
      [file(draft, draft), /same id/],
      [file({ ...draft, text: ' ' }), /"drafts\.0\.text": it is blank/],
      [file({ ...draft, savedAt: 'soon' }), /not a date/],
    ] as const) {
      t.sandbox.write(draftsFile(own()), content);
      for (const action of ['saveDraft', 'restoreDraft']) await assert.rejects(t.client.run(action), cause);
      assert.match((await t.client.page('drafts')).note!, cause);
      assert.equal(t.sandbox.read(draftsFile(own())), content);
    }
    assert.ok((await t.client.page('root')).labels.includes('Drafts (unavailable)'));
    assert.equal(t.pi.editorText(), 'typed');
  });

  it("of this project's other sessions, and of those that cannot be resumed, stay reachable", async () => {
    writeDrafts(t.sandbox, t.sandbox.writeSession({ messages: ['Hi', 'Hello'] }).id, ['resumable']);
    writeDrafts(t.sandbox, 'deleted', ['stranded']);
    writeDrafts(t.sandbox, t.sandbox.writeSession({ cwd: '~/other', messages: ['a', 'b'] }).id, ['of another project']);
    writeDrafts(t.sandbox, own(), ['mine']);
    const { rows } = await t.client.page('drafts');
    assert.deepEqual(rows.map(({ label, group }) => `${label}: ${group}`).sort(), [
      'mine: undefined',
      'resumable: Hi',
      'stranded: From closed sessions',
    ]);
    await typeIn(t, 'typed');
    await t.client.pick('drafts', 'stranded');
    await t.pi.waitForEditor('stranded');
    assert.deepEqual([texts(), draftTexts(t.sandbox, 'deleted')], [['typed', 'mine'], []]);
  });

  it("change nothing when a stranded draft's own file cannot be written", async () => {
    // Leaves room in a file name for the lock's suffix, but not for the temporary file's.
    const sessionId = 's'.repeat(245);
    writeDrafts(t.sandbox, sessionId, ['stranded']);
    writeDrafts(t.sandbox, own(), ['mine']);
    await typeIn(t, 'typed');
    await assert.rejects(t.client.pick('drafts', 'stranded'), /Cannot write .*ENAMETOOLONG/);
    assert.deepEqual([texts(), draftTexts(t.sandbox, sessionId)], [['mine'], ['stranded']]);
    await t.client.run('saveDraft');
    assert.deepEqual(texts(), ['typed', 'mine']);
  });

  it('open and save as documents, and a conflict keeps both sides', async () => {
    writeDrafts(t.sandbox, own(), ['one', 'two']);
    const { document } = await t.client.pick('drafts', 'two', 'edit');
    const { action, args } = document!.edit!.save;
    const save = (base: string, text: string) => t.client.run(action, { ...args, base, text });
    await save(document!.text, 'two\tedited');
    assert.deepEqual(texts(), ['one', 'two\tedited']);
    await assert.rejects(save('two\tedited', ' \n'), /cannot be blank/);

    writeDrafts(t.sandbox, own(), ['two\tedited', 'theirs']);
    assert.match((await save('two\tedited', 'mine')).message!, /saved as a new one/);
    await save('mine', 'mine again');
    assert.deepEqual(texts(), ['mine again', 'two\tedited', 'theirs']);

    await t.client.run('newSession');
    fs.rmSync(t.sandbox.path('~/.pi/command-palette'), { recursive: true });
    await save('mine again', 'outlived');
    assert.deepEqual((await t.client.page('drafts')).labels, ['outlived']);
  });

  it('survive a reload and a restart, and stay with their session', async () => {
    t.pi.submit('Hello');
    await t.pi.waitFor('Reply 1.');
    await typeIn(t, 'for later');
    await t.client.run('saveDraft');
    t.pi.submit('/reload');
    await t.pi.waitFor('Reloaded');
    assert.deepEqual((await t.client.page('drafts')).labels, ['for later']);

    const sessionId = own();
    await t.client.run('newSession');
    assert.partialDeepStrictEqual((await t.client.page('drafts')).rows, [{ label: 'for later', group: 'Hello' }]);
    const again = await t.sandbox.startPi({ args: ['--session', sessionId] });
    await (await Client.connect(t.sandbox, again)).run('restoreDraft');
    await again.waitForEditor('for later');
  });
});
