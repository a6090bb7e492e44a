import assert from 'node:assert/strict';
import fs from 'node:fs';
import { lastRunChanged } from '../../common/src/protocol/review';
import {
  BRIDGE,
  Client,
  eventually,
  forEachLine,
  NODE,
  onBothLines,
  records,
  Sandbox,
  sharedPi,
  startLinked,
  until,
} from '../support';
import { cliPath, piInject, runProgram } from '../support/inject';
import { bash } from '../support/review';
import { enter, prompt } from './sessions-fixtures';
const SCREEN = `export default (pi) => pi.on('tool_call', async (_, ctx) => {
  const allowed = await ctx.ui.custom((_tui, _theme, _keys, done) => ({
    render: () => ['May it run?'], invalidate() {}, handleInput: (key) => done(key === 'y'),
  }));
  return allowed ? undefined : { block: true, reason: 'Denied' };
});`;

forEachLine('what is reported', (line) => {
  const t = sharedPi(line, { files: { 'screen.js': SCREEN }, extensions: ['screen.js'] });

  it("stops pi during a package's permission screen", async () => {
    t.sandbox.model.next({ toolCalls: [bash('touch ran')] });
    await t.client.run('send', { text: 'Go' });
    await t.pi.waitFor('May it run?');
    assert.equal((await t.client.run('abort')).message, 'Stopped pi.');
    await t.client.waitForState({ activity: 'idle' });
    assert.ok(!fs.existsSync(t.sandbox.path('ran')));
    assert.deepEqual((await prompt(t, 'Still there?')).at(-1), 'Still there?');
  });

  it('gives the reason for a failed run, and marks an earlier answer as such', async () => {
    let problem: string | undefined;
    t.client.link.channel.onNotification(lastRunChanged, (run) => (problem = run.problem));
    t.sandbox.model.next({ text: '```js\nold();\n```' }, { status: 429, error: 'Rate limit reached' });
    await t.client.run('send', { text: 'First' });
    await t.client.run('send', { text: 'Second', deliverAs: 'followUp' });
    assert.match(await until(() => problem), /429.*Rate limit reached/);
    const earlier = /This is an earlier answer: the last turn failed \(.*Rate limit/;
    assert.match((await t.client.page('code')).note!, earlier);
    for (const action of ['lastAnswer', 'copyReply']) assert.match((await t.client.run(action)).message!, earlier);
  });

  onBothLines('is that pi has gone, as soon as a reload leaves the bridge out', async () => {
    const sandbox = await Sandbox.create({ line });
    await sandbox.runPi(['install', BRIDGE]);
    const pi = await sandbox.startPi({ bridge: false });
    const client = await Client.connect(sandbox, pi);
    await sandbox.runPi(['remove', BRIDGE]);
    pi.submit('/reload');
    await until(() => client.link.channel.closed.aborted && records(sandbox).length === 0, 'the link to close');
    await piInject(() => sandbox).fails(['Hello'], /No pi with the Pi Palette bridge is running/);
    await sandbox.dispose();
  });
});

describe('what else is reported', () => {
  it('is only the error of a second compaction, with no progress left running', async () => {
    const t = await startLinked('new');
    await enter(t, ['a', 'b', 'c', 'd']);
    await t.client.run('compact');
    await t.client.waitForNotice('Compacted the conversation');
    await t.client.run('compact');
    await t.client.waitForNotice('Already compacted');
    await eventually(() =>
      assert.deepEqual(
        t.client.tasks.map(({ done }) => done.aborted),
        [true, true],
      ),
    );
    await t.sandbox.dispose();
  });

  it('is that the bridge is not installed, when only a package with a like name is', async () => {
    const manifest = JSON.stringify({ name: 'pi-command-palette', pi: { extensions: [] } });
    const sandbox = await Sandbox.create({ files: { '~/pi-command-palette/package.json': manifest } });
    await sandbox.runPi(['install', sandbox.path('~/pi-command-palette')]);
    assert.match((await sandbox.runPi(['list'])).stdout, /pi-command-palette/);
    assert.match(
      (await runProgram(sandbox, [NODE, cliPath(), '--doctor'])).stdout,
      /bridge is not among pi's packages/,
    );
    await sandbox.dispose();
  });
});
