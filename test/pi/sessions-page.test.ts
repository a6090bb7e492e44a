import assert from 'node:assert/strict';
import fs from 'node:fs';
import { draftTexts, forEachLine, recordOf, sharedPi } from '../support';
import { command, enter, entriesOf, forgetSessions, HOUR, leaves, NEIGHBOUR, prompt, type } from './sessions-fixtures';

forEachLine('the Sessions page', (line) => {
  const t = sharedPi(line, NEIGHBOUR);
  beforeEach(() => forgetSessions(t.sandbox));
  const saved = (name: string, more = {}) => t.sandbox.writeSession({ name, messages: ['Why?', 'Because.'], ...more });
  const labels = async (page = 'sessions', query = '') => (await t.client.page(page, query)).labels;

  it("lists this project's sessions by activity, with title, age, size and the current mark", async () => {
    assert.equal((await t.client.page('sessions')).note, 'This project has no saved sessions yet.');
    saved('Oldest', { modified: Date.now() - 50 * HOUR });
    saved('Of another project', { cwd: '~/other' });
    t.sandbox.writeSession({ messages: ['Two\nlines \x1b[31mred'], modified: Date.now() - 2 * HOUR });
    await enter(t, ['Live one', 'a', 'b', 'c']);
    const { rows } = await t.client.page('sessions');
    assert.deepEqual(
      rows.map(({ label, description, current }) => [label, description, current]),
      [
        ['Live one', 'just now · 4 messages', true],
        ['Two lines red', '2h ago · 1 message', false],
        ['Oldest', '2d ago · 2 messages', false],
      ],
    );
    assert.deepEqual(await t.client.pick('sessions', 'Live one'), { message: 'pi is already in "Live one".' });
    assert.deepEqual((await command(t, '/resume old')).open, { page: 'sessions', query: 'old' });
  });

  it('lists a long history whole and in order, from the files and then from the cache', async () => {
    for (let age = 0; age < 1200; age++) saved(`Number ${age}`, { modified: Date.now() - age * HOUR });
    for (const source of ['files', 'cache']) {
      const { labels, total } = await t.client.page('sessions');
      assert.deepEqual([total, labels[0], labels[199]], [1200, 'Number 0', 'Number 199'], source);
    }
  });

  it('finds what was said, after the titles and with a snippet, but not for one letter', async () => {
    t.sandbox.writeSession({ name: 'Animals', messages: ['Hi', 'A quokka lives on Rottnest'] });
    saved('Quokka notes', { modified: Date.now() - HOUR });
    saved('Unrelated');
    const page = await t.client.open('sessions', 'quokka');
    assert.deepEqual(page.labels, ['Quokka notes', 'Animals']);
    assert.equal(page.rows[1].detail, 'A quokka lives on Rottnest');
    assert.deepEqual(await labels('sessions', 'q'), ['Quokka notes']);
    assert.equal((await page.act('Animals')).message, 'Resumed "Animals".');
  });

  it('previews a transcript without entering the session', async () => {
    const { sessionId } = t.client.state;
    t.sandbox.writeSession({ name: 'Short', messages: ['Why [a#1]?<attachment for="[a#1]">x', 'So\x1b]0;t\x07.'] });
    t.sandbox.writeSession({ name: 'Long', messages: ['Start', 'a'.repeat(90_000), 'b'.repeat(90_000), 'End'] });
    const { document } = await t.client.pick('sessions', 'Short', 'preview');
    assert.equal(document!.text, '# Short\n\n## You\n\nWhy [a#1]?\n\n## pi\n\nSo.\n');
    const long = (await t.client.pick('sessions', 'Long', 'preview')).document!.text;
    assert.match(long, /^# Long\n\n_This is only the end of the conversation._\n\n## You\n\nb+\n\n## pi\n\nEnd\n$/);
    assert.equal(t.client.state.sessionId, sessionId);
  });

  it('renames a closed session, even with a torn last line, and the live one', async () => {
    const closed = saved('Before');
    fs.appendFileSync(closed.path, '{"type":"mess');
    await t.client.answer(' After\nall ').pick('sessions', 'Before', 'rename');
    assert.equal((t.client.questions[0] as any).value, 'Before');
    assert.deepEqual(await labels(), ['After all']);
    await t.client.answer('').pick('sessions', 'After all', 'rename');
    assert.deepEqual(await labels(), ['Why?']);

    await t.client.pick('sessions', 'Why?');
    await t.client.answer('Live name').pick('sessions', 'Why?', 'rename');
    await t.client.waitForState({ sessionId: closed.id, sessionName: 'Live name' });
    await t.pi.waitFor('Live name');
  });

  it('deletes only after a yes, names the drafts and keeps them, and never deletes the live session', async () => {
    const session = await enter(t, ['Doomed', 'Yes']);
    await type(t, 'A parked idea');
    await t.client.run('saveDraft');
    await assert.rejects(t.client.pick('sessions', 'Doomed', 'delete'), /pi is in "Doomed"/);
    await t.client.run('newSession');
    assert.ok((await t.client.answer(null).pick('sessions', 'Doomed', 'delete')).cancelled);
    assert.match((t.client.questions[0] as any).detail, /2 messages\. Its 1 draft will stay/);
    assert.ok(fs.existsSync(session.path));
    assert.equal((await t.client.answer('yes').pick('sessions', 'Doomed', 'delete')).message, 'Deleted "Doomed".');
    assert.ok(!fs.existsSync(session.path));
    assert.deepEqual(await labels('drafts'), ['A parked idea']);
  });

  it('uses the trash command where there is one, and asks again if that fails', async () => {
    const trash = t.sandbox.write('~/bin/trash', '#!/bin/sh\nmv "$1" "$HOME/trashed"\n');
    fs.chmodSync(trash, 0o755);
    const [first, second] = [saved('First'), saved('Second')];
    assert.match((await t.client.answer('yes').pick('sessions', 'First', 'delete')).message!, /to the trash/);
    assert.equal(entriesOf(t.sandbox.path('~/trashed'))[0].id, first.id);
    fs.writeFileSync(trash, '#!/bin/sh\necho "The bin is full" >&2\nexit 1\n');
    await t.client.answer('yes', null).pick('sessions', 'Second', 'delete');
    fs.rmSync(trash);
    assert.match((t.client.questions.at(-1) as any).detail, /The bin is full/);
    assert.ok(fs.existsSync(second.path));
  });

  it('names the cause when a listed file is gone or damaged, and leaves it as it is', async () => {
    const { sessionId } = t.client.state;
    const [gone, damaged] = [saved('Gone'), saved('Damaged')];
    const pages = [await t.client.open('sessions'), await t.client.open('sessions')];
    fs.rmSync(gone.path);
    fs.writeFileSync(damaged.path, 'my notes\n');
    await assert.rejects(pages[0].act('Gone'), /no longer exists/);
    await assert.rejects(pages[0].act('Gone', 'preview'), /no longer exists/);
    await assert.rejects(pages[0].act('Damaged'), /is not a pi session/);
    t.client.answer('New name');
    await assert.rejects(pages[1].act('Damaged', 'rename'), /is not a pi session/);
    assert.equal(fs.readFileSync(damaged.path, 'utf8'), 'my notes\n');
    assert.ok(!fs.existsSync(gone.path));
    assert.equal(t.client.state.sessionId, sessionId);
  });

  it('warns before resuming or deleting what another pi has open, and does not rename it', async () => {
    const session = saved('Shared');
    const other = await t.sandbox.startPi({ args: ['--session', session.path] });
    await recordOf(t.sandbox, other);
    assert.match((await t.client.page('sessions')).rows[0].description!, /open in another pi$/);
    await assert.rejects(t.client.pick('sessions', 'Shared', 'rename'), /open in another pi .* Rename it there/);
    for (const action of ['resume', 'delete']) {
      assert.ok((await t.client.answer(null).pick('sessions', 'Shared', action)).cancelled);
      assert.match((t.client.questions.at(-1) as any).detail, new RegExp(`pid ${other.pid}, in ~/project`));
    }
    await t.client.answer('yes').pick('sessions', 'Shared');
    await t.client.waitForState({ sessionId: session.id });
    await other.stop();
  });

  it("switches to all projects, and follows a session into its project's folder", async () => {
    t.sandbox.write('~/other/file', '');
    saved('Here', { modified: Date.now() - HOUR });
    saved('There', { cwd: '~/other' });
    const page = await t.client.open('sessions');
    const { open } = await t.client.link.act({ view: page.view, action: page.actions[0].id });
    const { rows } = await t.client.page(open!.page);
    assert.deepEqual(
      rows.map(({ description }) => description),
      ['~/other · just now · 2 messages', '~/project · 1h ago · 2 messages'],
    );
    await t.client.pick('allSessions', 'There');
    await t.client.waitForState({ cwd: t.sandbox.path('~/other') });
    assert.deepEqual(await labels(), ['There']);
    await t.client.pick('allSessions', 'Here');
  });

  it('offers to clone a session whose folder is gone', async () => {
    const orphan = saved('Orphan', { cwd: '~/removed' });
    const { message } = await t.client.answer('yes').pick('allSessions', 'Orphan');
    assert.match(t.client.questions[0].title, /~\/removed, no longer exists/);
    assert.equal(message, 'Cloned "Orphan" into this project.');
    const [header] = entriesOf((await t.client.page('sessions')).rows[0].id);
    assert.deepEqual([header.cwd, header.parentSession], [t.sandbox.project, orphan.path]);
    await t.client.waitForState({ sessionId: header.id });
  });

  it('/clone-session completes by name, and clones into this project', async () => {
    const source = saved('Faraway plan', { cwd: '~/other' });
    const before = fs.readFileSync(source.path, 'utf8');
    t.pi.type('/clone-session away');
    await t.pi.waitFor(/Faraway plan +~\/other/);
    t.pi.keys('Tab');
    await t.pi.waitForEditor(new RegExp(`^/clone-session ${source.id}`));
    t.pi.keys('Enter');
    await t.client.waitForState({ sessionName: 'Faraway plan', cwd: t.sandbox.project });
    assert.notEqual(t.client.state.sessionId, source.id);
    assert.deepEqual(await prompt(t, 'Go on'), ['Why?', 'Go on']);
    assert.equal(fs.readFileSync(source.path, 'utf8'), before);
  });

  it('/clone-session has a picker, refuses an unknown id, and reports the copy when the switch is vetoed', async () => {
    const source = saved('Source', { cwd: '~/other' });
    await assert.rejects(command(t, '/clone-session nope'), /No session has an id that starts with "nope"/);
    const veto = t.sandbox.write('veto', '');
    const { message } = await command(t, `/clone-session ${source.id.slice(0, 8)}`).finally(() => fs.rmSync(veto));
    fs.rmSync(t.sandbox.path(/The copy is (.*)/.exec(message!)![1]));

    const { sessionId } = t.client.state;
    await type(t, 'Still typing');
    await t.client.pick((await command(t, '/clone-session')).open!.page, 'Source');
    await leaves(t, sessionId);
    await t.pi.waitForEditor('Still typing');
    assert.deepEqual(draftTexts(t.sandbox), []);
  });

  it('clones a session in the oldest file format whole', async () => {
    const source = saved('unused', { cwd: '~/other' });
    const [header, ...entries] = entriesOf(source.path).slice(0, 3);
    const lines = [
      { ...header, version: undefined },
      ...entries.map((e) => ({ ...e, id: undefined, parentId: undefined })),
    ];
    t.sandbox.write(source.path, lines.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    await command(t, `/clone-session ${source.id}`);
    assert.deepEqual(await labels('tree'), ['Because.', 'Why?']);
  });
});
