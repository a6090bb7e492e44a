import assert from 'node:assert/strict';
import fs from 'node:fs';
import { draftTexts, forEachLine, onBothLines, sharedPi, until } from '../support';
import { command, enter, entriesOf, leaves, prompt, startRun, type } from './sessions-fixtures';

forEachLine("pi's builtins", (line) => {
  const t = sharedPi(line);
  const conversation = ['First question', 'First answer', 'Second question', 'Second answer'];

  it('say so when the session is empty, and never reach the model', async () => {
    await assert.rejects(command(t, '/export'), /Nothing to export/);
    await assert.rejects(command(t, '/copy'), /Nothing to copy/);
    await assert.rejects(command(t, '/clone'), /Nothing to clone/);
    for (const text of ['/fork', '/tree']) {
      const { note } = await t.client.page((await command(t, text)).open!.page);
      assert.equal(note, 'This session has no messages yet.');
    }
    assert.deepEqual(t.sandbox.model.requests, []);
  });

  it('/name, /session and /copy', async () => {
    t.sandbox.model.next({ toolCalls: [{ name: 'bash', arguments: { command: 'true' } }] }, { text: 'All\tdone' });
    await command(t, 'Work');
    await t.pi.waitFor(/All\s+done/);
    await t.client.waitForState({ activity: 'idle' });
    await command(t, '/name Checkout bug');
    await t.pi.waitFor('Checkout bug');
    const page = await t.client.open((await command(t, '/session')).open!.page);
    const { File, ...facts } = Object.fromEntries(page.rows.map(({ label, description }) => [label, description]));
    assert.deepEqual(facts, {
      Name: 'Checkout bug',
      Model: 'mock/m1',
      'Thinking level': 'off',
      Context: '1.0% of 100,000 tokens',
      Tokens: '2,000 in · 40 out · 0 cache read · 0 cache write',
      Cost: '$0.0021',
      Messages: '1 from you · 2 from pi',
      'Tool calls': '1',
      Id: t.client.state.sessionId,
    });
    assert.equal(entriesOf(File!).at(-1).name, 'Checkout bug');
    assert.equal((await page.act('File')).copy, File);
    assert.equal((await command(t, '/copy')).copy, 'All\tdone');
    t.client.answer('Asked for');
    await command(t, '/name');
    await t.client.waitForState({ sessionName: 'Asked for' });
  });

  it('/export writes HTML or JSONL, and replaces a file only after a yes', async () => {
    const session = await enter(t, conversation);
    const html = /to (~\/project\/pi-session-.*\.html)$/.exec((await command(t, '/export')).message!)![1];
    const embedded = /id="session-data"[^>]*>([^<]+)</.exec(t.sandbox.read(html))![1];
    assert.match(Buffer.from(embedded, 'base64').toString(), /Second answer/);
    await command(t, '/export "~/new folder/out.jsonl"');
    assert.equal(entriesOf(t.sandbox.path('~/new folder/out.jsonl'))[1].message.content[0].text, 'First question');

    t.sandbox.write('mine.html', 'precious');
    t.client.answer(null, 'mine.html', 'yes');
    assert.ok((await command(t, '/export mine.html')).cancelled);
    assert.equal(t.sandbox.read('mine.html'), 'precious');
    await t.client.run('exportSession');
    assert.match(t.sandbox.read('mine.html'), /^<!DOCTYPE html>/);
    await assert.rejects(command(t, `/export ${session.path}`), /this session's own file/);
    await assert.rejects(command(t, '/export mine.html/x.html'), /mine\.html/);
  });

  onBothLines('/reload is refused during a run, and holds a message until new templates are there', async () => {
    const run = await startRun(t);
    await assert.rejects(t.client.pick('root', 'Session: Reload'), /pi is working\. Reload when it has finished/);
    run.release();
    await t.client.waitForState({ activity: 'idle' });
    await type(t, 'Half a prompt');
    t.sandbox.write('~/.pi/agent/prompts/fresh.md', 'A fresh template');
    const [{ message }] = await Promise.all([t.client.run('reload'), command(t, '/fresh')]);
    assert.match(message!, /^Reloaded/);
    await t.sandbox.model.waitForRequest('A fresh template');
    await t.pi.waitForEditor('Half a prompt');
  });

  it("/settings opens pi's menu and leaves the typed text alone", async () => {
    await type(t, 'Half a prompt');
    assert.ok((await command(t, '/settings')).reveal);
    await t.pi.waitFor('Auto-compact');
    t.pi.keys('Escape');
    await t.pi.waitForEditor('Half a prompt');
  });

  onBothLines('/clone goes on in a copy, with the typed text', async () => {
    const session = await enter(t, conversation);
    await type(t, 'Half a prompt');
    assert.equal((await command(t, '/clone')).message, 'Cloned to a new session.');
    await leaves(t, session.id);
    await t.pi.waitForEditor('Half a prompt');
    assert.deepEqual(await prompt(t, ' more'), ['First question', 'Second question', 'Half a prompt more']);
    assert.ok(!t.sandbox.read(session.path).includes('Half a prompt'));
  });

  onBothLines('/fork brings the message back as it was typed, and parks what was in the editor', async () => {
    const session = await enter(t, conversation);
    const attachments = [{ name: 'snippet', parts: [{ text: '\tindented' }] }];
    await t.client.run('attach', { attachments, prompt: 'Explain', submit: true });
    const original = await t.sandbox.model.waitForRequest('Explain');
    await t.pi.waitFor('Reply 1.');
    await t.client.waitForState({ activity: 'idle' });
    await type(t, 'Half a prompt');
    const page = await t.client.open('fork');
    assert.deepEqual(page.labels.slice(1), ['Second question', 'First question']);
    assert.match((await page.act('Explain')).message!, /^Forked .* now a draft\.$/);
    await leaves(t, session.id);
    await t.pi.waitForEditor(/^Explain \[snippet#\w+\]$/);
    assert.deepEqual(draftTexts(t.sandbox, t.client.state.sessionId), ['Half a prompt']);
    await assert.rejects(page.act('First question'), /switched to another session/);
    t.pi.keys('Enter');
    assert.deepEqual((await until(() => t.sandbox.model.requests[1])).userTexts, original.userTexts);
  });

  it('/fork leaves the typed text in the editor when it cannot be parked', async () => {
    await enter(t, conversation);
    await type(t, 'Half a prompt');
    const blocker = t.sandbox.write('~/.pi/command-palette', 'a file where the folder should be');
    await assert.rejects(t.client.pick('fork', 'First question'), /Forked .* keeps what was typed/);
    fs.rmSync(blocker);
    await t.pi.waitForEditor('Half a prompt');
  });

  it('/fork and /clone refuse a file that was cut or deleted, on which pi would exit', async () => {
    const session = await enter(t, conversation);
    t.sandbox.write(session.path, `${JSON.stringify(entriesOf(session.path)[0])}\n`);
    await assert.rejects(t.client.pick('fork', 'Second question'), /no longer holds that message/);
    fs.rmSync(session.path);
    await assert.rejects(command(t, '/clone'), /no file to copy/);
    assert.equal(t.client.state.sessionId, session.id);
  });

  it('/tree moves between branches within the session', async () => {
    const session = await enter(t, conversation);
    assert.equal((await t.client.pick('tree', 'Second answer')).message, 'pi is already at that message.');
    await t.client.answer('none').pick('tree', 'Second question');
    await t.pi.waitForEditor('Second question');
    assert.deepEqual(await prompt(t, ', again'), ['First question', 'Second question, again']);
    const { rows } = await t.client.page('tree');
    assert.deepEqual(
      rows.slice(1).map(({ group, label }) => `${group}: ${label}`),
      [
        'Current branch: Second question, again',
        'Current branch: First answer',
        'Current branch: First question',
        'Other branch 1: Second answer',
        'Other branch 1: Second question',
      ],
    );
    assert.deepEqual(
      rows.filter(({ current }) => current),
      [rows[0]],
    );
    assert.match((await t.client.pick('tree', 'Second answer', 'preview')).document!.text, /^Second answer$/);

    await type(t, 'Half a prompt');
    await t.client.answer('none').pick('tree', 'Second answer');
    await t.pi.waitFor('Second answer');
    await t.pi.waitForEditor('Half a prompt');
    await t.client.answer('none').pick('tree', 'First question');
    await t.pi.waitForEditor('First question');
    assert.deepEqual(draftTexts(t.sandbox, session.id), ['Half a prompt']);
  });

  onBothLines(
    '/tree summarises the branch it leaves; that can be cancelled or fail, and typing meanwhile is kept',
    async () => {
      await enter(t, conversation);
      const cancelled = t.sandbox.model.hold();
      await t.client.answer('summary').pick('tree', 'First answer');
      const request = await cancelled.started();
      t.client.tasks[0].cancel();
      await until(() => request.aborted);
      await t.client.waitForState({ activity: 'idle' });
      t.sandbox.model.next({ error: 'No summaries today' });
      await t.client.answer('custom', 'Be brief').pick('tree', 'First answer');
      await t.client.waitForNotice('No summaries today');
      assert.deepEqual(draftTexts(t.sandbox), ['Be brief']);

      const held = t.sandbox.model.hold({ text: 'We tried a second thing' });
      await t.client.answer('custom', 'Mind the details').pick('tree', 'First answer');
      assert.match((await held.started()).raw, /Mind the details/);
      await t.client.waitForState({ activity: 'compacting' });
      await type(t, 'Typed meanwhile');
      held.release();
      await t.client.waitForNotice('with a summary');
      const sent = await prompt(t, ' too');
      assert.match(sent.join('|'), /^First question\|[^|]*We tried a second thing[^|]*\|Typed meanwhile too$/);
    },
  );
});
