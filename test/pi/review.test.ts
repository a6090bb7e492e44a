import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { listUnsaved } from '../../common/src/protocol/editor-window';
import { fileEdited, lastRunChanged } from '../../common/src/protocol/review';
import { Client, forEachLine, recordOf, sharedPi, until } from '../support';
import { bash, type Call, edit, git, startRun, write } from '../support/review';

forEachLine('review', (line) => {
  const linked = sharedPi(line, {
    settings: { retry: { enabled: true, baseDelayMs: 100, provider: { maxRetries: 0 } } },
  });
  let announced: { run: number; files: number; ended?: string }[];
  const ended = () => announced.filter((news) => news.ended);

  beforeEach(() => {
    const { sandbox, client } = linked;
    for (const name of fs.readdirSync(sandbox.project)) fs.rmSync(sandbox.path(name), { recursive: true });
    announced = [];
    client.link.channel.onNotification(lastRunChanged, (news) => announced.push(news));
  });

  async function run(prompt: string, ...turns: Call[][]) {
    const count = ended().length;
    await startRun(linked, prompt, ...turns);
    return until(() => ended()[count], 'the run to end');
  }
  const rows = async () =>
    Object.fromEntries((await linked.client.page('changes')).rows.map((row) => [row.label, row.description]));
  const preview = async (file: string) => (await linked.client.pick('changes', file, 'preview')).document!.text;
  const files = (contents: Record<string, string | Buffer>) =>
    Object.entries(contents).forEach(([file, content]) => linked.sandbox.write(file, content));
  function commit(contents: Record<string, string | Buffer>) {
    files(contents);
    for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(linked.sandbox, ...step);
  }

  it('lists, shows, reverts and restores a run outside git, byte for byte', async () => {
    const { sandbox, client } = linked;
    assert.match((await client.run('review')).message!, /No run of this pi has changed a file/);
    const original = '\ufeffone\r\ntwo\r\nthree\r\n';
    files({ 'dos.txt': original, 'same.txt': 'same\n' });
    const edited: string[] = [];
    client.link.channel.onNotification(fileEdited, ({ path }) => edited.push(path));
    const news = await run(
      'First job',
      [edit('dos.txt', 'two', '2'), edit('./dos.txt', 'three', '3'), write('sub/né w.txt', 'new\n')],
      [write('same.txt', 'same\n'), edit('same.txt', 'missing', 'x')],
    );
    assert.deepEqual([news.files, news.ended], [2, 'finished']);
    assert.deepEqual(await rows(), { 'dos.txt': 'modified', 'sub/né w.txt': 'added' });
    assert.ok(edited.includes(sandbox.path('dos.txt')));
    assert.match(await preview('dos.txt'), /\+\+\+ b\/dos.txt\n@@ -1,3 \+1,3 @@\n one\n-two\n-three\n\+2\n\+3\n$/);
    const { diff } = await client.run('review');
    const side = { run: diff!.run, path: diff!.files[0].path, side: 'before' };
    assert.equal((await client.run('changedText', side)).document!.text, 'one\ntwo\nthree\n');

    assert.ok((await client.answer(null).run('revertRun')).cancelled);
    assert.equal(sandbox.read('sub/né w.txt'), 'new\n');
    await client.answer('yes').run('revertRun');
    assert.equal(sandbox.read('dos.txt'), original);
    assert.ok(!fs.existsSync(sandbox.path('sub/né w.txt')));
    assert.equal(announced.at(-1)!.files, 0);
    await client.run('undoRevert');
    assert.deepEqual([sandbox.read('dos.txt'), sandbox.read('sub/né w.txt')], ['\ufeffone\r\n2\r\n3\r\n', 'new\n']);
    await assert.rejects(client.run('undoRevert'), /no revert to undo/);
  });

  it('keeps earlier runs apart, and never reverts over later edits or unsaved changes in any window', async () => {
    const { sandbox, pi, client } = linked;
    files({ 'a.txt': 'a0\n', 'b.txt': 'b0\n', 'c.txt': 'c0\n' });
    const first = await run('Earlier', [write('a.txt', 'a1\n'), write('b.txt', 'b1\n'), write('c.txt', 'c1\n')]);
    await run('Later', [write('a.txt', 'a2\n')]);
    assert.equal((await run('Only looks', [bash('ls')])).files, 0);
    assert.deepEqual((await client.page('runs')).labels.slice(0, 2), ['Later', 'Earlier']);
    assert.match((await client.run('review')).message!, /The last run changed no files/);
    assert.match((await client.pick('runs', 'Earlier', 'preview')).document!.text, /-a0\n\+a1\n/);
    assert.match(await preview('a.txt'), /-a1\n\+a2\n/);

    const other = await Client.connect(sandbox, pi);
    other.link.channel.onRequest(listUnsaved, () => Promise.reject(new Error('Broken')));
    await assert.rejects(client.run('revertRun'), /did not say whether it has unsaved changes/);
    const unsaved: string[] = [];
    other.link.channel.onRequest(listUnsaved, () => unsaved);
    fs.symlinkSync('.', sandbox.path('link'));
    client.answer(() => (unsaved.push(sandbox.path('link/b.txt')), 'yes'));
    const { message } = await client.run('revertRun', { run: first.run });
    other.link.channel.close();
    assert.match(message!, /Reverted c.txt.*a.txt has changed since the run.*b.txt has unsaved changes/);
    assert.deepEqual(
      ['a.txt', 'b.txt', 'c.txt'].map((file) => sandbox.read(file)),
      ['a2\n', 'b1\n', 'c0\n'],
    );

    files({ 'c.txt': 'mine\n' });
    await assert.rejects(client.run('undoRevert'), /c.txt has changed since the revert/);
    assert.equal(sandbox.read('c.txt'), 'mine\n');
  });

  it('marks what a command changed, against the start of the run and not HEAD', async () => {
    const { sandbox, client } = linked;
    const names = ['clean', 'dirty', 'gone.sh', 'own', 'shared', 'untouched'];
    commit({ ...Object.fromEntries(names.map((name) => [name, 'head\n'])), '.gitignore': 'hidden\n' });
    files({ dirty: 'mine\n', own: 'mine\n', untouched: 'mine\n', untracked: 'mine\n', hidden: 'secret\n' });
    const commitAll = 'git -c user.name=T -c user.email=t@example.invalid commit -qam More';
    await run(
      'Mixed',
      [bash('for f in clean dirty shared untracked made; do echo sh >> $f; done; rm gone.sh .gitignore')],
      [edit('own', 'mine', 'pi'), edit('shared', 'head', 'pi')],
      [bash(commitAll)],
    );
    const other = 'changed by a command or by you';
    assert.deepEqual(await rows(), {
      own: 'modified',
      '.gitignore': `deleted · ${other}`,
      clean: `modified · ${other}`,
      dirty: `modified · ${other}`,
      'gone.sh': `deleted · ${other}`,
      made: `added · ${other}`,
      shared: `modified · also ${other}`,
      untracked: `modified · ${other}`,
    });
    assert.match(await preview('dirty'), /@@\n mine\n\+sh\n$/);
    assert.match(await preview('shared'), /@@\n-head\n\+pi\n\+sh\n$/);

    await client.answer('yes').run('revertRun');
    assert.deepEqual(
      ['own', 'dirty', 'shared'].map((file) => sandbox.read(file)),
      ['mine\n', 'mine\nsh\n', 'pi\nsh\n'],
    );
    await client.answer('yes').pick('changes', 'dirty', 'revert');
    assert.match((client.questions.at(-1) as any).detail, /changed by a command or by you during the run/);
    await client.answer(sandbox.path('gone.sh'), 'yes').run('revertFile');
    assert.deepEqual([sandbox.read('dirty'), sandbox.read('gone.sh')], ['mine\n', 'head\n']);
  });

  it('sees no false changes under autocrlf, runs nothing the repository names, and writes nothing to it', async () => {
    const { sandbox, client } = linked;
    git(sandbox, 'init');
    git(sandbox, 'config', 'core.autocrlf', 'true');
    const dos = '\ufeffone\r\ntwo\r\n';
    const attributes = '*.dat filter=a=b diff=own\n';
    commit({ 'dos.txt': dos, 'gone.txt': dos, 'touched.txt': dos, 'x.dat': 'one\n', '.gitattributes': attributes });
    const program = `touch '${sandbox.path('~/ran')}'; cat`;
    for (const key of ['core.fsmonitor', 'filter.a=b.clean', 'filter.a=b.smudge', 'diff.own.textconv', 'diff.external'])
      git(sandbox, 'config', key, program);
    git(sandbox, 'config', 'filter.a=b.required', 'true');
    const index = fs.readFileSync(sandbox.path('.git/index'));

    await run('Shell', [bash(`printf 'three\\r\\n' >> dos.txt; touch touched.txt; rm gone.txt; echo two > x.dat`)]);
    const listed = await rows();
    assert.deepEqual(Object.keys(listed), ['dos.txt', 'gone.txt', 'x.dat']);
    assert.match(listed['x.dat']!, /converted by git/);
    assert.match(await preview('dos.txt'), /modified · changed by.*\n.*\n.*\n@@.*\n one\n two\n\+three\n$/);
    for (const path of ['dos.txt', 'gone.txt']) {
      await client.answer('yes').run('revertFile', { path });
      assert.equal(sandbox.read(path), dos);
    }
    assert.ok(!fs.existsSync(sandbox.path('~/ran')));
    assert.deepEqual(fs.readFileSync(sandbox.path('.git/index')), index);
  });

  it('lists 200 files, and binary, huge and surplus ones without their contents', async () => {
    const { sandbox, client } = linked;
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`src/${n}.txt`, `${n}\n`]));
    commit({ ...many, 'image.bin': Buffer.from([1, 0, 2]), 'huge.txt': 'x\n'.repeat(600_000) });
    const surplus = 'mkdir zz; for n in $(seq 40); do yes $n | head -c 1000000 > zz/$n; done';
    const shell = `for f in src/* image.bin; do echo more >> $f; done; ${surplus}`;
    assert.equal((await run('Big', [write('huge.txt', 'small\n'), bash(shell)])).files, 242);
    const described = async (query: string) =>
      (await client.page('changes', query)).rows.map((row) => row.description!);
    assert.match((await described('image.bin'))[0], /binary/);
    assert.match((await described('huge.txt'))[0], /larger than 1 MiB/);
    assert.equal((await described('zz/')).filter((text) => text.includes('memory limit')).length, 7);
    assert.match(await preview('src/150.txt'), / 150\n\+more\n$/);
    await assert.rejects(client.run('revertRun'), /huge.txt was not kept \(larger than 1 MiB\)/);
    assert.equal(sandbox.read('huge.txt'), 'small\n');
  });

  it('says when there are too many uncommitted files to watch, and gives a script a unified diff', async () => {
    const { sandbox, pi } = linked;
    git(sandbox, 'init');
    files(Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`many/${n}`, ''])));
    await run('Crowded', [write('a.txt', 'a\n'), bash('echo b > b.txt')]);
    const script = await Link.connect(await recordOf(sandbox, pi));
    const { document, message } = await script.run({ action: 'review' });
    script.channel.close();
    assert.equal(document!.text, '# a.txt: added\n--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,1 @@\n+a\n');
    assert.match(message!, /Only pi's own edits and writes are listed: more than 2,000 files are uncommitted/);
  });

  it("shows a run's files and their diffs in pi's terminal", async () => {
    const { pi } = linked;
    await run('For the terminal', [write('a.txt', 'fresh\n')]);
    pi.keys('C-S-p');
    await pi.waitFor('Search everything');
    pi.type('Changes: Review');
    await pi.waitFor(/→ Changes: Review/);
    pi.keys('Enter');
    await pi.waitFor(/Files of Run[^]*a\.txt +added/);
    pi.keys('C-o');
    await pi.waitFor('+fresh');
    await until(() => (pi.keys('Escape'), !pi.screen().includes('╭')), 'the palette to close');
  });

  it('counts a retry as the same run, and reports one that fails', async () => {
    const { sandbox, client } = linked;
    const overloaded = { status: 503, error: 'overloaded' };
    sandbox.model.next({ toolCalls: [write('a.txt', 'a')] }, overloaded, { toolCalls: [write('b.txt', 'b')] });
    sandbox.model.next({ error: 'Bad request' });
    await client.run('send', { text: 'Flaky' });
    const news = await until(() => ended()[0]);
    assert.deepEqual([news.files, news.ended], [2, 'failed']);
  });

  it('goes on while git hangs, refuses a revert meanwhile, and records a run that is stopped', async () => {
    const { sandbox, client } = linked;
    await run('Before', [write('early.txt', 'x\n')]);
    const go = sandbox.path('~/go');
    const slowGit = sandbox.write('~/bin/git', `#!/bin/sh\nuntil [ -e '${go}' ]; do sleep 0.05; done; exit 1\n`);
    fs.chmodSync(slowGit, 0o755);
    sandbox.model.next({ toolCalls: [write('a.txt', 'a\n')] });
    const held = sandbox.model.hold();
    await client.run('send', { text: 'Slow' });
    await held.started();
    assert.equal(sandbox.read('a.txt'), 'a\n');
    await assert.rejects(client.run('revertRun', { run: ended()[0].run }), /pi is working/);
    await client.run('abort');
    sandbox.write('~/go', '');
    const news = await until(() => ended()[1]);
    fs.rmSync(slowGit);
    assert.deepEqual([news.files, news.ended], [1, 'stopped']);
  });
});
