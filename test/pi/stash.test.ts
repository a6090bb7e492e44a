import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Client, draftTexts, eventually, forEachLine, sharedPi, until } from '../support';
import { STASH, stashed, stashTexts, typeIn, writeDrafts, writeStash } from './drafts-fixtures';

forEachLine('the stash', (line) => {
  const files = { '~/bin/xclip': '#!/bin/sh\ncat > "$HOME/clipboard"\n' };
  const t = sharedPi(line, { files, env: { DISPLAY: ':none', WAYLAND_DISPLAY: '' } });
  before(() => fs.chmodSync(t.sandbox.path('~/bin/xclip'), 0o755));
  beforeEach(() => fs.rmSync(t.sandbox.path(STASH), { force: true }));
  const names = () => stashed(t.sandbox).map(({ name }) => name);

  it('takes what is typed on Alt+S, under a name, in the original format', async () => {
    t.pi.keys('M-s');
    await t.pi.waitFor('Nothing to save');
    const text = `${'A long first line. '.repeat(3)}!\nsecond`;
    await typeIn(t, text);
    t.pi.keys('M-s');
    await t.pi.waitFor('Stash as');
    t.pi.keys('Escape');
    await t.pi.waitForEditor(text);
    assert.deepEqual(names(), []);

    t.pi.keys('M-s');
    await t.pi.waitFor('Stash as');
    t.pi.keys('Enter');
    await t.pi.waitFor('Stashed.');
    await t.pi.waitForEditor('');
    const [{ id, createdAt }] = stashed(t.sandbox);
    assert.match(id, new RegExp(`^stash-${createdAt}-[0-9a-z]{5}$`));
    const name = `${text.slice(0, 37)}...`;
    assert.deepEqual(JSON.parse(t.sandbox.read(STASH)), { stashes: { [id]: { id, name, text, createdAt } } });
    assert.equal(fs.statSync(t.sandbox.path(STASH)).mode & 0o777, 0o600);

    await typeIn(t, 'bump the version');
    await t.client.answer('Release').run('stashPrompt');
    assert.deepEqual(names(), ['Release', name]);
  });

  it("keeps a restored entry, and parks the editor's text", async () => {
    writeStash(t.sandbox, { Review: 'review this', Release: 'bump\nthe aardvark' });
    await t.client.run('newSession');
    assert.deepEqual((await t.client.page('stash')).labels, ['Review', 'Release']);
    assert.ok((await t.client.page('root')).labels.includes('Stash (2)'));
    assert.deepEqual((await t.client.page('stash', 'aardvark')).labels, ['Release']);
    assert.equal((await t.client.pick('stash', 'Release', 'preview')).document?.text, 'bump\nthe aardvark');
    await typeIn(t, 'typed');
    await t.client.pick('stash', 'Release');
    await t.pi.waitForEditor('bump\nthe aardvark');
    assert.deepEqual([names(), draftTexts(t.sandbox)], [['Review', 'Release'], ['typed']]);
  });

  it('trades entries with the drafts, names included', async () => {
    writeStash(t.sandbox, { Release: 'bump' });
    writeDrafts(t.sandbox, t.client.state.sessionId, ['a draft']);
    await t.client.pick('stash', 'Release', 'move');
    assert.deepEqual([names(), draftTexts(t.sandbox)], [[], ['bump', 'a draft']]);
    await t.client.pick('drafts', 'a draft', 'move');
    await t.client.pick('drafts', 'Release', 'move');
    assert.deepEqual([names(), draftTexts(t.sandbox)], [['Release', 'a draft'], []]);
  });

  it('clears only after a yes, and only what was asked about', async () => {
    writeStash(t.sandbox, { One: '1', Two: '2' });
    const { view } = await t.client.open('stash');
    const clear = () => t.client.link.act({ view, action: 'clear' });
    t.client.answer(null, () => (writeStash(t.sandbox, { One: '1', Two: '2', Meanwhile: '3' }), 'yes'));
    await clear();
    assert.deepEqual(names(), ['One', 'Two']);
    await clear();
    assert.deepEqual(names(), ['Meanwhile']);
  });

  it('saves an entry from a document, and anew if it has gone', async () => {
    writeStash(t.sandbox, { Release: 'bump' });
    const { action, args } = (await t.client.pick('stash', 'Release', 'edit')).document!.edit!.save;
    await t.client.run(action, { ...args, base: 'bump', text: 'bump, tag' });
    assert.deepEqual([names(), stashTexts(t.sandbox)], [['Release'], ['bump, tag']]);
    await t.client.pick('stash', 'Release', 'delete');
    await t.client.run(action, { ...args, base: 'bump, tag', text: 'bump, tag, push' });
    assert.deepEqual(stashTexts(t.sandbox), ['bump, tag, push']);
  });

  it('never overwrites a damaged file, and the text stays where it was', async () => {
    writeDrafts(t.sandbox, t.client.state.sessionId, ['a draft']);
    await typeIn(t, 'typed');
    for (const [content, cause] of [
      ['{"stashes": {"a": {"id": "a", "te', /prompt-stash\.json: invalid JSON/],

      ['// Mine\n{"stashes": {}}', /comments are not allowed/],
      ['{"stashes": []}', /must be an object/],
      ['{"stashes": {"a": {"id": "a", "name": "", "createdAt": 1}}}', /"stashes\.a\.text" is missing/],
    ] as const) {
      t.sandbox.write(STASH, content);
      await assert.rejects(t.client.run('stashPrompt', { name: '' }), cause);
      await assert.rejects(t.client.pick('drafts', 'a draft', 'move'), cause);
      assert.match((await t.client.page('stash')).note!, cause);
      assert.equal(t.sandbox.read(STASH), content);
    }
    assert.deepEqual([t.pi.editorText(), draftTexts(t.sandbox)], ['typed', ['a draft']]);
  });

  it("keeps a stashed marker's text when old attachments are cleared", async () => {
    const attach = (client: Client, text: string) => {
      const attachment = { path: t.sandbox.path('a.ts'), language: 'typescript', parts: [{ lines: [1, 1], text }] };
      return client.run('attach', { attachments: [attachment] });
    };
    await attach(t.client, 'the stashed selection');
    await t.client.run('stashPrompt', { name: 'Marker' });
    await attach(t.client, 'forgotten');
    const folder = t.sandbox.path('~/.pi/palette/attachments');
    const old = fs.readdirSync(folder).map((name) => `${folder}/${name}`);
    for (const file of old) {
      // As if made long ago, by a pi that has ended.
      fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(t.sandbox.read(file)), pid: 2 ** 30 }));
      fs.utimesSync(file, 0, 0);
    }

    await attach(await Client.connect(t.sandbox, await t.sandbox.startPi()), 'starts the clean-up');
    await until(() => old.some((file) => !fs.existsSync(file)), 'the clean-up');
    await t.client.pick('stash', 'Marker');
    t.pi.keys('Enter');
    await t.sandbox.model.waitForRequest('the stashed selection');
  });

  describe("in pi's terminal", () => {
    const copied = () => t.sandbox.read('~/clipboard');
    const open = async () => {
      t.pi.submit('/supi-stash');
      await t.pi.waitFor(/1h ago/);
    };

    /** The letters find their action in the list of actions. */
    const byLetter = async (letter: string, title: string) => {
      t.pi.keys('C-x');
      await t.pi.waitFor('enter Choose');
      t.pi.type(letter);
      await t.pi.waitFor(`→ ${title}`);
      t.pi.keys('Enter');
    };

    it('searches for a word that starts with c, d or D, and undoes a deletion', async () => {
      writeStash(t.sandbox, { One: 'first', deploy: 'second' });
      await open();
      t.pi.type('deploy');
      await t.pi.waitFor(/> deploy[^]*→ deploy/);
      assert.deepEqual(names(), ['One', 'deploy']);
      t.pi.keys('C-d');
      await t.pi.waitFor(/Stash entry deleted[^]*ctrl\+z Undo/);
      assert.deepEqual(names(), ['One']);
      t.pi.keys('C-z');
      await t.pi.waitFor(/→ deploy[^]*Put back in the stash/);
      assert.deepEqual(names(), ['One', 'deploy']);
      t.pi.keys('Escape');
    });

    it('has c, d and D in its list of actions', async () => {
      writeStash(t.sandbox, { One: 'first', Two: 'second', 'abcdD x': 'third' });
      await open();
      await byLetter('c', 'Copy');
      await eventually(() => assert.equal(copied(), 'first'));
      await t.pi.waitFor('Stash entry copied');
      await byLetter('d', 'Delete');
      await t.pi.waitFor(/→ Two[^]*Stash entry deleted/);
      t.pi.type('abcdD');
      await t.pi.waitFor('→ abcdD x');
      t.pi.keys('Enter');
      await t.pi.waitForEditor('third');
      assert.deepEqual(names(), ['Two', 'abcdD x']);

      t.pi.keys('M-c');
      await eventually(() => assert.equal(copied(), 'third'));
      await t.client.run('saveDraft');
      writeStash(t.sandbox, { One: 'first', Two: 'second' });
      await open();
      await byLetter('D', 'Clear all');
      await t.pi.waitFor('This deletes all 2 entries.');
      t.pi.keys('Enter');
      await t.pi.waitFor('The stash is empty');
      assert.deepEqual(names(), []);
      t.pi.keys('Escape');
    });

    it('edits an entry on Ctrl+G', async () => {
      writeStash(t.sandbox, { One: 'first' });
      await open();
      t.pi.keys('C-g');
      await t.pi.waitFor('New line');
      t.pi.submit(' and more');
      await t.pi.waitFor('Saved the stash entry.');
      assert.deepEqual(stashTexts(t.sandbox), ['first and more']);
    });
  });
});
