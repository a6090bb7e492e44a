import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Client, draftTexts, eventually, forEachLine, onBothLines, Sandbox, sharedPi, until } from '../support';
import { command, enter, leaves, NEIGHBOUR, prompt, startRun, type } from './sessions-fixtures';

forEachLine('New, Resume and Compact', (line) => {
  const t = sharedPi(line, NEIGHBOUR);
  const conversation = ['Why?', 'Because.', 'And?', 'So.'];
  const startCompaction = async () => {
    const held = t.sandbox.model.hold({ text: 'The summary' });
    assert.deepEqual(await t.client.run('compact'), {});
    await t.client.waitForState({ activity: 'compacting' });
    return { release: held.release, request: await held.started() };
  };

  it('keep a long paste whole through /new, /clear and /reload', async () => {
    const paste = Array.from({ length: 50 }, (_, at) => `line ${at}`).join('\n');
    t.pi.paste(paste);
    await t.pi.waitForEditor(/paste #1/);
    for (const text of ['/new', '/clear']) {
      const { sessionId } = t.client.state;
      assert.equal((await command(t, text)).message, 'Started a new session.');
      await leaves(t, sessionId);
    }
    await command(t, '/reload');
    await t.client.run('saveDraft');
    assert.deepEqual(draftTexts(t.sandbox), [paste]);
  });

  it('"when finished" lets the run and its follow-up end in the old session', async () => {
    const { sessionId } = t.client.state;
    const run = await startRun(t);
    await t.client.run('send', { text: 'And then', deliverAs: 'followUp' });
    assert.equal((await t.client.answer('wait').run('newSession')).delivery, 'queued');
    assert.equal(t.client.questions[0].title, 'New session: pi is working');
    assert.equal(t.client.state.sessionId, sessionId);
    run.release();
    await t.client.waitForNotice('Started a new session.');
    assert.deepEqual(t.sandbox.model.userTexts(), ['A long task', 'And then']);
    assert.ok(!run.request.aborted);
    assert.deepEqual(await prompt(t, 'Fresh'), ['Fresh']);
  });

  it('that wait for the same run take turns', async () => {
    await enter(t, ['a', 'b']);
    const run = await startRun(t);
    for (const action of ['compact', 'newSession', 'newSession']) await t.client.run(action, { whenBusy: 'wait' });
    run.release();
    await eventually(() => assert.equal(t.client.notices.length, 3));
    assert.match(
      t.client.notices.map(({ message }) => message).join('\n'),
      /^Compacted .*\nStarted a new session\.\npi has switched to another session/,
    );
  });

  it('leave the run alone when the question is declined or the wait is cancelled', async () => {
    const { sessionId } = t.client.state;
    const run = await startRun(t);
    assert.ok((await t.client.answer(null).run('newSession')).cancelled);
    await t.client.run('newSession', { whenBusy: 'wait' });
    const task = await until(() => t.client.tasks[0]);
    task.cancel();
    // The first of these can overtake the cancellation, and the second cannot.
    for (const action of ['sessionInfo', 'sessionInfo']) await t.client.run(action);
    run.release();
    await t.client.waitForState({ activity: 'idle' });
    assert.deepEqual(await prompt(t, 'Same session'), ['A long task', 'Same session']);
    assert.equal(t.client.state.sessionId, sessionId);
  });

  onBothLines('"stop and do it now" turns pi\'s queue into drafts, never into prompts', async () => {
    const { sessionId } = t.client.state;
    t.sandbox.writeSession({ name: 'Target', messages: ['Why?', 'Because.'] });
    const run = await startRun(t);
    t.pi.submit('Typed steer');
    await t.pi.waitFor('Steering: Typed steer');
    await t.client.run('send', { text: 'Sent follow-up', deliverAs: 'followUp' });
    const { message } = await t.client.answer('stop').pick('sessions', 'Target');
    assert.equal(message, 'Resumed "Target". 2 unsent messages are saved under Drafts.');
    await until(() => run.request.aborted);
    assert.deepEqual(draftTexts(t.sandbox, sessionId), ['Sent follow-up', 'Typed steer']);
    assert.deepEqual((await t.client.page('drafts')).labels, ['Sent follow-up', 'Typed steer']);
    assert.deepEqual(await prompt(t, 'Next'), ['Why?', 'Next']);
    assert.equal(t.sandbox.model.requests.length, 2);
  });

  onBothLines('"stop and do it now" also rescues what was typed or sent during a compaction', async () => {
    const session = await enter(t, conversation);
    await startCompaction();
    t.pi.submit('Typed meanwhile');
    await t.pi.waitFor('Steering: Typed meanwhile');
    await t.client.run('send', { text: 'Sent meanwhile', deliverAs: 'steer' });
    await t.client.answer('stop').run('newSession');
    assert.equal(t.client.questions[0].title, 'New session: pi is compacting');
    assert.deepEqual(draftTexts(t.sandbox, session.id), ['Sent meanwhile', 'Typed meanwhile']);
    assert.deepEqual(await prompt(t, 'Fresh'), ['Fresh']);
    assert.ok(!t.sandbox.model.requests.some(({ raw }) => raw.includes('meanwhile')));
  });

  it('say where the stopped messages went when the action then fails', async () => {
    await startRun(t);
    await t.client.run('send', { text: 'Waiting', deliverAs: 'steer' });
    const veto = t.sandbox.write('veto', '');
    const outcome = await t.client.run('newSession', { whenBusy: 'stop' }).finally(() => fs.rmSync(veto));
    assert.deepEqual(outcome, { cancelled: true, message: 'The unsent text is saved under Drafts.' });
  });

  onBothLines("close another extension's question, after which pi takes prompts", async () => {
    t.pi.submit('/pick');
    await t.client.waitForState({ activity: 'waiting' });
    await assert.rejects(command(t, '/reload'), /A dialog is open/);
    await assert.rejects(command(t, '/settings'), /A dialog is open/);
    await t.client.answer('stop').run('newSession');
    assert.deepEqual(await prompt(t, 'Still there?'), ['Still there?']);
  });

  it('do not discard a dialog that may hold typed text', async () => {
    t.pi.submit('/ask');
    await t.client.waitForState({ activity: 'waiting' });
    await assert.rejects(t.client.run('newSession', { whenBusy: 'stop' }), /A dialog is open/);
    await t.client.run('newSession', { whenBusy: 'wait' });
    t.pi.keys('Escape');
    await t.client.waitForNotice('Started a new session.');
    assert.deepEqual(await prompt(t, 'Still there?'), ['Still there?']);
  });

  it('Compact returns at once, shows progress, passes instructions and reports the result', async () => {
    await assert.rejects(t.client.run('compact'), /Nothing to compact/);
    await enter(t, conversation);
    await type(t, 'Half a prompt');
    const held = t.sandbox.model.hold({ text: 'The summary' });
    await command(t, '/compact keep the reasons');
    await t.sandbox.model.waitForRequest('keep the reasons');
    assert.deepEqual(
      t.client.tasks.map(({ title, done }) => [title, done.aborted]),
      [['Compacting the conversation', false]],
    );
    held.release();
    await t.client.waitForNotice(/^Compacted the conversation from \d+ tokens\.$/);
    await until(() => t.client.tasks[0].done.aborted);
    await t.pi.waitForEditor('Half a prompt');
  });

  onBothLines('Compact reports a failure, can be cancelled, and leaves the conversation whole', async () => {
    await enter(t, conversation);
    t.sandbox.model.next({ error: 'No summaries today' });
    await t.client.run('compact');
    assert.equal((await t.client.waitForNotice(/Compaction did not finish: .*No summaries today/)).level, 'error');
    await t.client.waitForState({ activity: 'idle' });

    const { request } = await startCompaction();
    t.client.tasks.at(-1)!.cancel();
    await until(() => request.aborted);
    await t.client.waitForState({ activity: 'idle' });
    assert.deepEqual(await prompt(t, 'Next'), ['Why?', 'And?', 'Next']);
    assert.equal(t.client.notices.length, 1);
  });

  it('Compact waits for a run when asked to', async () => {
    await enter(t, conversation);
    const run = await startRun(t);
    await t.client.answer('wait').run('compact');
    run.release();
    await t.client.waitForNotice('Compacted');
    assert.ok(!run.request.aborted);
  });
});

forEachLine('sessions kept elsewhere', (line) => {
  let sandbox: Sandbox;
  beforeEach(async () => (sandbox = await Sandbox.create({ line })));
  afterEach(() => sandbox.dispose());

  onBothLines(
    'come from PI_CODING_AGENT_DIR; a switch works as the very first action; /exit keeps what is typed',
    async () => {
      const session = sandbox.writeSession({ name: 'Moved', messages: ['Why?', 'Because.'] });
      fs.renameSync(sandbox.agentDir, sandbox.path('~/custom'));
      sandbox.writeSession({ name: 'In the usual place', messages: ['No'] });
      const pi = await sandbox.startPi({ env: { PI_CODING_AGENT_DIR: sandbox.path('~/custom') } });
      const client = await Client.connect(sandbox, pi);
      await client.pick('sessions', 'Moved');
      await client.waitForState({ sessionId: session.id });
      assert.deepEqual((await client.page('allSessions')).labels, ['Moved']);

      await type({ sandbox, pi, client }, 'Unfinished thought');
      const blocker = sandbox.write('~/.pi/command-palette', 'a file where the folder should be');
      await assert.rejects(client.run('send', { text: '/exit' }), /command-palette/);
      fs.rmSync(blocker);
      assert.match((await client.run('send', { text: '/exit' })).message!, /now a draft/);
      await pi.exited();
      assert.deepEqual(draftTexts(sandbox, session.id), ['Unfinished thought']);
    },
  );

  it('come from --session-dir, which projects share and clones go to; a typed /e exits', async () => {
    const folder = sandbox.path('~/shared');
    fs.mkdirSync(folder);
    for (const [name, cwd] of [
      ['Ours', '.'],
      ['Theirs', '~/other'],
    ]) {
      const file = sandbox.writeSession({ name, cwd, messages: ['Why?', 'Because.'] }).path;
      fs.renameSync(file, path.join(folder, path.basename(file)));
    }
    const pi = await sandbox.startPi({ args: ['--session-dir', folder] });
    const client = await Client.connect(sandbox, pi);
    assert.deepEqual((await client.page('sessions')).labels, ['Ours']);
    await client.pick('cloneSession', 'Theirs');
    assert.deepEqual((await client.page('sessions')).labels.sort(), ['Ours', 'Theirs']);
    assert.equal(fs.readdirSync(folder).length, 3);
    pi.submit('/e');
    await pi.exited();
    assert.deepEqual(sandbox.model.requests, []);
  });
});
