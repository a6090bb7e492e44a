import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { draftTexts, eventually, forEachLine, type Linked, onBothLines, recordOf, startLinked } from '../support';
import { bash } from '../support/review';
import { draftsFile, typeIn } from './drafts-fixtures';
import { enter, NEIGHBOUR, startRun } from './sessions-fixtures';

forEachLine('a pi that is ended from outside', (line) => {
  let t: Linked;
  afterEach(() => t.sandbox.dispose());

  onBothLines('keeps what was entered during a compaction, and sends none of it', async () => {
    t = await startLinked(line);
    const { pi, client, sandbox } = t;
    await enter(t, ['a', 'b', 'c', 'd']);
    const summary = sandbox.model.hold();
    await client.run('compact');
    await summary.started();
    for (const text of ['first in line', 'second in line']) {
      pi.submit(text);
      await pi.waitFor(`Steering: ${text}`);
    }
    await pi.kill('SIGHUP');
    assert.deepEqual(draftTexts(sandbox).sort(), ['first in line', 'second in line']);
    assert.ok(sandbox.model.requests.every(({ raw }) => !raw.includes('in line')));
  });

  for (const signal of ['SIGHUP', 'SIGTERM'] as const) {
    onBothLines(`keeps held messages and half-written answers on ${signal}`, async () => {
      t = await startLinked(line, NEIGHBOUR);
      const { pi, client, sandbox } = t;
      await enter(t, ['a', 'b', 'c', 'd']);
      await typeIn(t, 'half a prompt');
      const summary = sandbox.model.hold();
      await client.run('compact');
      await summary.started();
      await client.run('send', { text: 'held', deliverAs: 'followUp' });
      await client.run('run', { command: '/ask' });
      await pi.waitFor('Your name?');
      await pi.answer('Up');
      pi.type('theirs');
      await pi.waitFor('> theirs');
      const script = await Link.connect(await recordOf(sandbox, pi));
      sandbox.onDispose(() => script.channel.close());
      await script.run({ action: 'renameSession' });
      pi.type('ours');
      await pi.waitFor('> ours');
      await pi.kill(signal);
      assert.deepEqual(draftTexts(sandbox).sort(), ['half a prompt', 'held', 'ours', 'theirs']);
    });
  }

  const ENDER = `export default (pi) => {
    pi.registerCommand('bye', { handler: async (_, ctx) => ctx.shutdown() });
    pi.registerCommand('bad-fork', { handler: (_, ctx) => ctx.fork('no such entry') });
    pi.registerCommand('crash', { handler: async () => void setTimeout(() => { throw new Error('Crash'); }) });
  };`;
  const byCommand = (command: string) => () => t.client.run('run', { command }).catch(() => undefined);
  const ENDINGS = {
    SIGINT: () => t.pi.kill('SIGINT'),
    "another package's command": byCommand('/bye'),
    'a failing fork': byCommand('/bad-fork'),
    'a crash': byCommand('/crash'),
  };
  for (const [name, end] of Object.entries(ENDINGS)) {
    it(`keeps the prompt on ${name}`, async () => {
      t = await startLinked(line, { files: { 'ender.js': ENDER }, extensions: ['ender.js'] });
      const long = Array.from({ length: 50 }, (_, n) => `line ${n}`).join('\n');
      t.pi.paste(long);
      await t.pi.waitForEditor(/paste/);
      await end();
      await t.pi.exited();
      assert.deepEqual(draftTexts(t.sandbox), [long]);
    });
  }

  onBothLines('keeps the prompt as soon as a signal comes, while a question holds up the exit', async () => {
    const gate = `export default (pi) => pi.on('tool_call', (_, ctx) => ctx.ui.confirm('May it run?', '').then(() => undefined));`;
    t = await startLinked(line, { files: { 'gate.js': gate }, extensions: ['gate.js'] });
    await typeIn(t, 'half a prompt');
    t.sandbox.model.next({ toolCalls: [bash('true')] });
    await t.client.run('send', { text: 'Go' });
    await t.pi.waitFor('May it run?');
    process.kill(t.pi.pid, 'SIGTERM');
    await eventually(() => assert.deepEqual(draftTexts(t.sandbox), ['half a prompt']));
  });

  for (const [state, content] of [
    ['empty', ''],
    ['damaged', '{'],
  ]) {
    it(`keeps queued messages when the drafts file is ${state}`, async () => {
      t = await startLinked(line);
      const file = t.sandbox.write(draftsFile(t.client.state.sessionId), content);
      await startRun(t);
      await t.client.run('send', { text: 'queued', deliverAs: 'followUp' });
      await t.pi.kill('SIGHUP');
      if (content) {
        assert.equal(t.sandbox.read(file), content);
        fs.rmSync(file);
      }
      assert.deepEqual(draftTexts(t.sandbox), ['queued']);
    });
  }
});
