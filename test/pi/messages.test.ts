import assert from 'node:assert/strict';
import { draftTexts, eventually, forEachLine, onBothLines, sharedPi } from '../support';

forEachLine('sending and stopping', (line) => {
  const linked = sharedPi(line);

  async function startRun() {
    const held = linked.sandbox.model.hold();
    await linked.client.run('send', { text: 'long job' });
    await held.started();
    await linked.client.waitForState({ activity: 'working' });
    return held;
  }
  const received = (texts: string[]) => eventually(() => assert.deepEqual(linked.sandbox.model.userTexts(), texts));

  it('delivers a message byte for byte, and leaves what is typed', async () => {
    const { client, pi } = linked;
    pi.type('half');
    await pi.waitForEditor('half');
    assert.equal((await client.run('send', { text: 'a\tb\r\nc' })).delivery, 'delivered');
    await received(['a\tb\r\nc']);
    await pi.waitFor('Reply 1.');
    assert.equal(pi.editorText(), 'half');
  });

  onBothLines('asks how to deliver while pi is busy, and steers before it follows up', async () => {
    const { client } = linked;
    const held = await startRun();
    assert.equal((await client.answer('followUp').run('send', { text: 'later' })).delivery, 'queued');
    assert.equal((await client.run('send', { text: 'now', deliverAs: 'steer' })).delivery, 'queued');
    assert.equal(client.questions.length, 1);
    held.release();
    await received(['long job', 'now', 'later']);
    await client.waitForState({ activity: 'idle' });
  });

  onBothLines('delivers each message once and in order, when sent at once right behind a new session', async () => {
    const { client, sandbox } = linked;
    await client.run('send', { text: 'old session' });
    await sandbox.model.waitForRequest('old session');
    const texts = ['one', 'two', 'three'];
    await client.run('abort');
    await Promise.all([
      client.run('newSession'),
      ...texts.map((text) => client.run('send', { text, deliverAs: 'followUp' })),
    ]);
    await received(texts);
  });

  onBothLines('holds messages during compaction, then delivers them in order', async () => {
    const { client, sandbox, pi } = linked;
    for (const [index, text] of ['first', 'second'].entries()) {
      await client.run('send', { text, deliverAs: 'followUp' });
      await pi.waitFor(`Reply ${index + 1}.`);
    }
    const held = sandbox.model.hold();
    await client.run('compact', { whenBusy: 'wait' });
    await held.started();
    await client.waitForState({ activity: 'compacting' });
    for (const text of ['one', 'two']) {
      assert.equal((await client.run('send', { text, deliverAs: 'followUp' })).delivery, 'queued');
    }
    held.release();
    const { userTexts } = await sandbox.model.waitForRequest(/^two$/);
    assert.deepEqual(
      userTexts.filter((text) => /^(one|two)$/.test(text)),
      ['one', 'two'],
    );
  });

  onBothLines('stops a run, turns waiting messages into drafts, and never sends them later', async () => {
    const { client, pi, sandbox } = linked;
    const request = await (await startRun()).started();
    await client.run('send', { text: 'queued by us', deliverAs: 'followUp' });
    pi.submit('queued by typing');
    await pi.waitFor('Steering: queued by typing');
    pi.type('half');
    await pi.waitForEditor('half');

    assert.match((await client.run('abort')).message!, /Stopped pi\. 2 unsent messages are saved under Drafts/);
    await eventually(() => assert.ok(request.aborted && !pi.screen().includes('Steering:')));
    assert.deepEqual(draftTexts(sandbox).sort(), ['queued by typing', 'queued by us']);
    assert.equal(pi.editorText(), 'half');
    await client.run('send', { text: 'next' });
    await pi.waitFor('Reply 2.');
    assert.deepEqual(sandbox.model.userTexts(), ['long job', 'next']);
    await client.waitForState({ activity: 'idle' });
    assert.equal(sandbox.model.requests.length, 2);
  });

  it('keeps a typed message whose delivery question is declined', async () => {
    const { client, sandbox } = linked;
    await startRun();
    const outcome = await client.answer('carefully typed', null).run('send');
    assert.ok(outcome.cancelled);
    assert.deepEqual(draftTexts(sandbox), ['carefully typed']);
  });

  it('keeps, and does not send, a message typed while pi changed its session', async () => {
    const { client, sandbox } = linked;
    client.answer(async () => (await client.run('newSession'), 'meant for the old one'));
    await assert.rejects(client.run('send'), /another session.*saved under Drafts/);
    assert.deepEqual(draftTexts(sandbox), ['meant for the old one']);
    assert.equal(sandbox.model.requests.length, 0);
  });

  it('turns queued messages into drafts when /new is typed in pi during a run', async () => {
    const { client, pi, sandbox } = linked;
    await startRun();
    await client.run('send', { text: 'for the old session', deliverAs: 'followUp' });
    pi.submit('/new');
    await pi.waitFor('saved under Drafts');
    assert.deepEqual((await client.page('drafts')).labels, ['for the old session']);
    assert.equal(sandbox.model.requests.length, 1);
  });

  it('refuses an empty message, and one past the size limit', async () => {
    await assert.rejects(linked.client.run('send', { text: ' \n' }), /empty/);
    await assert.rejects(linked.client.run('send', { text: 'x'.repeat(9 * 2 ** 20) }), /Too large.*limit is 8 MiB/);
  });
});
