import assert from 'node:assert/strict';
import { Link } from '../../pi-bridge/src/client/link';
import { draftTexts, forEachLine, recordOf, startLinked, type Linked } from '../support';
import { enter, NEIGHBOUR } from './sessions-fixtures';

forEachLine('a pi that is ended from outside', (line) => {
  let t: Linked;
  afterEach(() => t.sandbox.dispose());

  for (const signal of ['SIGHUP', 'SIGTERM'] as const) {
    it(`keeps held messages and half-written answers on ${signal}`, async () => {
      t = await startLinked(line, NEIGHBOUR);
      const { pi, client, sandbox } = t;
      await enter(t, ['a', 'b', 'c', 'd']);
      const summary = sandbox.model.hold();
      await client.run('compact');
      await summary.started();
      await client.run('send', { text: 'held', deliverAs: 'followUp' });
      await client.run('run', { command: '/ask' });
      pi.type('theirs');
      await pi.waitFor('> theirs');
      const script = await Link.connect(await recordOf(sandbox, pi));
      sandbox.onDispose(() => script.channel.close());
      await script.run({ action: 'renameSession' });
      pi.type('ours');
      await pi.waitFor('> ours');
      await pi.kill(signal);
      assert.deepEqual(draftTexts(sandbox).sort(), ['held', 'ours', 'theirs']);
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
