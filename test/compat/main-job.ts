import assert from 'node:assert/strict';
import { draftTexts } from '../support/client';
import { mirroredIn } from '../support/dialogs';
import { until } from '../support/until';
import { check, converse, inject } from './shared-pi';
import { piPath } from './wine';

export function checkCli(): void {
  check('pi-inject --ping', async ({ sandbox }) => assert.equal(await inject(sandbox, '--ping'), 'pong\n'));

  check('pi-inject --list', async ({ sandbox, pi, client }) => {
    const line = new RegExp(`^${pi.pid}\t.*project\t.*\tidle\t${client.state.model}\n$`);
    assert.match(await inject(sandbox, '--list'), line);
  });

  check('pi-inject --wait', async ({ sandbox }) => {
    sandbox.model.next({ text: 'Because of the naïve 字 index.' });
    assert.equal(await inject(sandbox, '--wait', 'Why is café slow?'), 'Because of the naïve 字 index.\n');
    assert.ok(sandbox.model.userTexts().includes('Why is café slow?'));
  });
}

export function checkMessages(): void {
  check('send while idle', async (t) => {
    assert.deepEqual((await converse(t, 'Hello\n\tthere')).userTexts, ['Hello\n\tthere']);
  });

  check('steer while busy', async ({ sandbox, client }) => {
    sandbox.write('notes.txt', 'Some notes');
    // After a tool call the run goes on, so a follow-up would miss the second request.
    const reply = sandbox.model.hold({ toolCalls: [{ name: 'read', arguments: { path: 'notes.txt' } }] });
    await client.run('send', { text: 'Start' });
    await reply.started();
    await client.waitForState({ activity: 'working' });
    assert.equal((await client.run('send', { text: 'Turn left', deliverAs: 'steer' })).delivery, 'queued');
    reply.release();
    assert.deepEqual((await until(() => sandbox.model.requests[1])).userTexts, ['Start', 'Turn left']);
  });

  check('stop', async ({ sandbox, client }) => {
    const reply = sandbox.model.hold();
    await client.run('send', { text: 'Start' });
    const request = await reply.started();
    await client.run('abort');
    await until(() => request.aborted, 'pi to hang up on the model');
    await client.waitForState({ activity: 'idle' });
  });
}

export function checkEditor(): void {
  check('insert', async ({ sandbox, client, pi }) => {
    for (const text of ['Half a', ' prompt\nover two lines']) await client.run('insertText', { text });
    pi.keys('Enter');
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['Half a prompt\nover two lines']);
  });

  check('save and restore a draft', async ({ sandbox, client }) => {
    const drafts = () => draftTexts(sandbox, client.state.sessionId);
    await client.run('insertText', { text: 'For later' });
    await client.run('saveDraft');
    assert.deepEqual(drafts(), ['For later']);
    await assert.rejects(client.run('saveDraft'), /Nothing to save/);
    await client.run('restoreDraft');
    assert.deepEqual(drafts(), []);
    assert.equal((await client.run('copyEditor')).copy, 'For later');
  });

  check('send selection', async ({ sandbox, client, pi }) => {
    const text = '\tif (naïve)\r\n\t\treturn "字";  ';
    const path = piPath(sandbox.path('app.ts'));
    await client.run('attach', { attachments: [{ path, language: 'typescript', parts: [{ lines: [10, 11], text }] }] });
    pi.keys('Enter');
    const [sent] = (await sandbox.model.waitForRequest()).userTexts;
    const block = `path="app.ts" lines="10-11" language="typescript">\n${text}\n</attachment>`;
    assert.equal(sent.slice(-block.length), block);
  });
}

export function checkSession(): void {
  check('models', async (t) => {
    await t.client.pick('models', 'mock/m3');
    await t.client.waitForState({ model: 'mock/m3' });
    assert.equal((await converse(t, 'Who are you?')).body.model, 'm3');
  });

  check('thinking', async (t) => {
    await t.client.run('models', { model: 'mock/m2' });
    for (const level of ['high', 'low']) {
      await t.client.run('thinking', { level });
      await t.client.waitForState({ thinking: level });
      assert.equal((await converse(t, `Think ${level}`)).body.reasoning_effort, level);
    }
  });

  check('new session and resume', async (t) => {
    const { sessionId } = t.client.state;
    await converse(t, 'The checkout bug');
    await t.client.run('newSession');
    assert.deepEqual((await converse(t, 'Something else')).userTexts, ['Something else']);
    await t.client.pick('sessions', 'The checkout bug');
    await t.client.waitForState({ sessionId });
    assert.deepEqual((await converse(t, 'Go on')).userTexts, ['The checkout bug', 'Go on']);
  });

  check('compact', async (t) => {
    for (const text of ['The oldest question', 'A later one']) await converse(t, text);
    // pi may ask for two summaries: of the earlier turns, and of the start of the last one.
    t.sandbox.model.next({ text: 'The gist' }, { text: 'The gist' });
    await t.client.run('compact');
    await t.client.waitForNotice('Compacted');
    const { raw } = await converse(t, 'Go on');
    assert.match(raw, /The gist/);
    assert.doesNotMatch(raw, /The oldest question/);
  });

  check('reload', async ({ sandbox, client }) => {
    sandbox.write('~/.pi/agent/prompts/greet.md', 'Greet $1');
    await assert.rejects(client.run('run', { command: '/greet Ada' }), /Command not found/);
    await client.run('reload');
    await client.run('run', { command: '/greet Ada' });
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['Greet Ada']);
  });

  check("an extension's dialog", async ({ client }) => {
    const mirrored = mirroredIn(client);
    await client.run('run', { command: '/choose' });
    const dialog = await mirrored.next();
    assert.equal(dialog.question.title, 'Which colour?');
    dialog.answer('1');
    await client.waitForNotice('choose: "green"');
  });
}
