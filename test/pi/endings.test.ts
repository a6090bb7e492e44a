import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { draftTexts, eventually, forEachLine, type Linked, recordOf, startLinked } from '../support';
import { bash } from '../support/review';
import { draftsFile, typeIn } from './drafts-fixtures';
import { enter, NEIGHBOUR, startRun } from './sessions-fixtures';

forEachLine('a pi that is ended from outside', (line) => {
  let t: Linked;
  afterEach(() => t.sandbox.dispose());

  for (const signal of ['SIGHUP', 'SIGTERM'] as const) {
    it(`keeps held messages and half-written answers on ${signal}`, async () => {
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

  it('keeps the prompt as soon as a signal comes, while a question holds up the exit', async () => {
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

/** Takes away what three of the bridge's undocumented techniques rest on. */
const LATER_PI = `import { AgentSession, InteractiveMode } from '@mariozechner/pi-coding-agent';
export default () => {
  const { getContextUsage } = AgentSession.prototype;
  Object.defineProperty(AgentSession.prototype, 'getContextUsage', { get: () => getContextUsage, set() {} });
  delete InteractiveMode.prototype.showExtensionEditor;
  delete InteractiveMode.prototype.showSettingsSelector;
};`;

describe('a pi whose insides have changed', () => {
  it('costs only the features that need them, each of which says so', async () => {
    const { pi, client, sandbox } = await startLinked('new', {
      files: { 'later.js': LATER_PI },
      extensions: ['later.js'],
    });
    await pi.waitFor("shows extensions' dialogs only in its terminal");
    await assert.rejects(client.run('newSession'), /This version of pi/);
    await assert.rejects(client.run('piSettings'), /This version of pi/);
    pi.type('half');
    await pi.waitForEditor('half');
    await client.pick('root', 'Editor: Save Draft');
    assert.deepEqual(draftTexts(sandbox), ['half']);
    await client.pick('models', /mock\/m3/);
    await client.waitForState({ model: 'mock/m3' });
    await sandbox.dispose();
  });
});
