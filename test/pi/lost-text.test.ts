import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Client, draftTexts, eventually, sharedPi, startLinked, until } from '../support';
import { stashTexts, typeIn, writeDrafts, writeStash } from './drafts-fixtures';
import { command, enter, startRun } from './sessions-fixtures';
describe('the way back for text', () => {
  const t = sharedPi('new');
  const removed = async () =>
    (await t.client.page('removed')).rows.map(({ label, description }) => `${label}: ${description}`);
  beforeEach(() => fs.rmSync(t.sandbox.path('~/.pi/palette/removed'), { recursive: true, force: true }));

  it('offers Undo for a deleted draft, which returns to its place', async () => {
    writeDrafts(t.sandbox, t.client.state.sessionId, ['one', 'two', 'three']);
    const { message, undo } = await t.client.pick('drafts', 'two', 'delete');
    assert.match(message!, /deleted\. Recently Removed keeps it for 30 days/);
    assert.deepEqual(await removed(), ['two: draft · deleted just now · 1 line']);
    await t.client.run(undo!.action, undo!.args);
    assert.deepEqual([draftTexts(t.sandbox), await removed()], [['one', 'two', 'three'], []]);
    await assert.rejects(t.client.run(undo!.action, undo!.args), /no longer under Recently Removed/);
  });

  it('keeps the exact text of a restored draft', async () => {
    const exact = 'all:\r\n\tcc \x1b[1mmain.c ';
    writeDrafts(t.sandbox, t.client.state.sessionId, [exact]);
    await t.client.run('restoreDraft');
    assert.equal((await t.client.pick('removed', 'all:', 'copy')).copy, exact);
    await t.client.pick('removed', 'all:');
    assert.deepEqual(draftTexts(t.sandbox), [exact]);
  });

  it('keeps a cleared stash for 30 days, entry by entry, or deletes one for good', async () => {
    writeStash(t.sandbox, { One: 'first', Two: 'second', Three: 'third' });
    const stash = await t.client.answer('yes').open('stash');
    await t.client.link.act({ view: stash.view, action: 'clear' });
    await t.client.pick('removed', 'Two');
    await t.client.answer('yes').pick('removed', 'Three', 'erase');
    assert.deepEqual(
      [stashTexts(t.sandbox), await removed()],
      [['second'], ['One: stash entry · cleared just now · 1 line']],
    );

    const folder = t.sandbox.path('~/.pi/palette/removed');
    const age = (days: number) =>
      fs.renameSync(`${folder}/${fs.readdirSync(folder)[0]}`, `${folder}/${Date.now() - days * 86_400_000}-a.json`);
    age(29.9);
    assert.equal((await removed()).length, 1);
    age(30.1);
    assert.deepEqual(await removed(), []);
    await until(() => fs.readdirSync(folder).length === 0);
  });

  it("keeps a compaction's instructions when it fails, or its wait is cancelled", async () => {
    await enter(t, ['a', 'b', 'c', 'd']);
    t.sandbox.model.next({ error: 'No' }, { error: 'No' });
    await command(t, '/compact careful words');
    await t.client.waitForNotice(/did not finish.*saved under Drafts/s);
    t.sandbox.model.reset();
    t.sandbox.model.next({ error: 'No' }, { error: 'No' });
    t.pi.submit('/compact typed words');
    await t.pi.waitFor('saved under Drafts');
    t.sandbox.model.reset();

    await startRun(t);
    await t.client.answer('wait').run('send', { text: '/compact patient words' });
    (await until(() => t.client.tasks.find(({ title }) => title.includes('waiting')))).cancel();
    await eventually(() =>
      assert.deepEqual(
        draftTexts(t.sandbox),
        ['patient', 'typed', 'careful'].map((word) => `/compact ${word} words`),
      ),
    );
  });

  it("acts on a copied session's own file", async () => {
    const original = await enter(t, ['Copied', 'b']);
    const copy = original.path.replace(/\.jsonl$/, ' copy.jsonl');
    fs.copyFileSync(original.path, copy);
    const act = async (row: string, action: string) =>
      t.client.link.act({ view: (await t.client.open('sessions')).view, row, action });
    const current = async () => (await t.client.page('sessions')).rows.filter((row) => row.current).map(({ id }) => id);
    assert.deepEqual(await current(), [original.path]);
    t.client.answer('The copy');
    await act(copy, 'rename');
    assert.deepEqual(
      [copy, original.path].map((file) => t.sandbox.read(file).includes('The copy')),
      [true, false],
    );
    await act(copy, 'resume');
    assert.deepEqual(await current(), [copy]);
    t.client.answer('yes');
    await act(original.path, 'delete');
    assert.deepEqual([copy, original.path].map(fs.existsSync), [true, false]);
  });
});

describe('drafts after a restart', () => {
  it("are listed, counted and restored in their project, under their session's name", async () => {
    const first = await startLinked('new');
    const { sandbox } = first;
    await first.client.run('renameSession', { name: 'Checkout' });
    await typeIn(first, 'for later');
    await first.client.run('saveDraft');
    await first.pi.quit();

    const [pi, stranger] = await Promise.all([sandbox.startPi(), sandbox.startPi({ cwd: '~/other' })]);
    const client = await Client.connect(sandbox, pi);
    assert.ok((await client.page('root')).labels.includes('Drafts (1)'));
    assert.partialDeepStrictEqual((await client.page('drafts')).rows, [{ label: 'for later', group: 'Checkout' }]);
    assert.deepEqual((await (await Client.connect(sandbox, stranger)).page('drafts')).labels, []);
    await client.run('restoreDraft');
    await pi.waitForEditor('for later');
    await sandbox.dispose();
  });
});
