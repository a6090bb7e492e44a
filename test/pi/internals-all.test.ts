import assert from 'node:assert/strict';
import { type Internal, INTERNALS } from '../../pi-bridge/src/host/internals/list';
import { Client, draftTexts, eventually, type Linked, NODE, recordOf, startLinked } from '../support';
import { examples, fixture, mirroredIn } from '../support/dialogs';
import { cliPath, piInject, runProgram } from '../support/inject';
import { laterPi } from '../support/later-pi';
import { bash } from '../support/review';
import { typeIn } from './drafts-fixtures';
import { doCoreJobs, EVERYTHING, switchSessions } from './internals-fixtures';

const LOST = Object.values<Internal>(INTERNALS).flatMap(({ lost, before }) => (before ? [] : lost));

/** Takes some messages for itself, so that pi gives no sign of them. */
const SWALLOWER = `export default (pi) => {
  pi.on('input', ({ text }) => (text === 'swallow this' ? { action: 'handled' } : undefined));
  pi.registerCommand('overwrite', { handler: async (_args, ctx) => ctx.ui.setEditorText('theirs') });
};`;

describe('a pi that lacks every internal', () => {
  let t: Linked;
  const { fails } = piInject(() => t.sandbox);
  const options = {
    env: laterPi(...EVERYTHING),
    columns: 160,
    rows: 60,
    files: { 'swallower.js': SWALLOWER, '~/.pi/agent/prompts/greet.md': 'Greet $1' },
    extensions: ['swallower.js', fixture('dialogs'), ...examples('new', 'permission-gate')],
  };
  const clearEditor = async () => {
    await t.client.run('saveDraft');
    await t.pi.waitForEditor('');
  };
  before(async () => (t = await startLinked('new', options)));
  after(() => t.sandbox.dispose());

  it('lists what is lost, at start and in Doctor', async () => {
    assert.deepEqual((await recordOf(t.sandbox, t.pi)).lost, LOST);
    const { stdout } = await runProgram(t.sandbox, [NODE, cliPath(), '--doctor']);
    for (const lost of LOST) {
      await t.pi.waitFor(lost);
      assert.ok(stdout.includes(`✗ Lost on pi 1.11.0 (pid ${t.pi.pid}): ${lost}.`), lost);
    }
  });

  it('does the core jobs', async () => {
    await doCoreJobs(t);
    await switchSessions(t);
    await clearEditor();
  });

  it('expands a template, and opens the palette', async () => {
    await t.client.run('send', { text: '/greet Ada' });
    await t.sandbox.model.waitForRequest('Greet Ada');
    t.pi.keys('C-M-p');
    await t.pi.waitFor('Session: New');
    t.pi.keys('Escape');
    await eventually(() => assert.doesNotMatch(t.pi.screen(), /Session: New/));
    await t.client.waitForState({ activity: 'idle' });
  });

  it('refuses what is lost at once, and sends nothing', async () => {
    t.sandbox.model.reset();
    await fails(['--wait', 'Hello'], /Not available on pi 1\.11\.0: Waiting for an answer/);
    await assert.rejects(t.client.run('exportSession', { file: 'out.html' }), /Not available.*Export Session/);
    await assert.rejects(t.client.run('piSettings'), /Not available.*Settings/);
    assert.match((await t.client.page('queue')).note!, /Not available.*Queue page/);
    assert.deepEqual(t.sandbox.model.requests, []);
  });

  it('claims no delivery that it has not seen', async () => {
    await assert.rejects(t.client.run('send', { text: 'swallow this' }), /has not confirmed the message/);
  });

  it('keeps the prompt from a command that overwrites it', async () => {
    await typeIn(t, 'mine');
    assert.match((await t.client.run('run', { command: '/overwrite' })).message!, /handed to pi/);
    await t.pi.waitForEditor('theirs');
    await eventually(() => assert.ok(draftTexts(t.sandbox).includes('mine')));
    await clearEditor();
  });

  it("knows that a question waits, and does not switch sessions under a command's", async () => {
    const mirrored = mirroredIn(t.client);
    await t.client.run('run', { command: '/line' });
    await t.client.waitForState({ activity: 'waiting' });
    await assert.rejects(t.client.run('newSession', { whenBusy: 'stop' }), /A dialog is open/);
    await t.pi.waitFor('Your name');
    await t.pi.answer('Up');
    t.pi.submit('Ada');
    await t.pi.waitFor('line: "Ada"');
    assert.deepEqual(mirrored.all, []);
  });

  it('keeps typing out of a permission question, which Stop declines', async () => {
    const reply = t.sandbox.model.hold({ toolCalls: [bash('rm -rf build')] });
    await t.client.run('send', { text: 'Clean up' });
    await reply.started();
    await typeIn(t, 'next');
    reply.release();
    await t.pi.waitFor('Dangerous command');
    await t.client.waitForState({ activity: 'waiting' });
    t.pi.type(' task\r');
    await t.pi.waitFor('Your prompt is kept: next task');
    assert.match((await t.client.run('abort')).message!, /^Stopped pi/);
    await t.pi.waitForEditor('next task');
    await clearEditor();
  });

  it('keeps queued messages when /new is typed in pi', async () => {
    const reply = t.sandbox.model.hold();
    await t.client.run('send', { text: 'Work' });
    await reply.started();
    await t.client.run('send', { text: 'left behind', deliverAs: 'followUp' });
    t.pi.submit('/new');
    await t.pi.waitFor('saved under Drafts');
    assert.ok(draftTexts(t.sandbox).includes('left behind'));
  });

  it('keeps queued messages when it ends, and does not list the losses again', async () => {
    const reply = t.sandbox.model.hold();
    await t.client.run('send', { text: 'Work' });
    await reply.started();
    await t.client.run('send', { text: 'still queued', deliverAs: 'followUp' });
    await t.pi.kill('SIGTERM');
    assert.ok(draftTexts(t.sandbox).includes('still queued'));

    const next = await t.sandbox.startPi(options);
    await (await Client.connect(t.sandbox, next)).run('send', { text: 'Again' });
    await next.waitFor(/Reply \d/);
    assert.doesNotMatch(next.screen({ scrollback: true }), /you go without/);
  });
});
