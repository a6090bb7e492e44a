import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { draftTexts, forEachLine, onBothLines, ROOT, sharedPi, until } from '../support';
import { shellQuote } from '../support/home';
import { cliPath, piInject, runProgram } from '../support/inject';
import { NODE } from '../support/paths';
import { inTerminal } from '../support/terminal';

const EXTENSION = `export default (pi) => pi.on('input', ({ text }) =>
  text === 'swallow' ? { action: 'handled' } : { action: 'transform', text: text.replace('rewrite me', 'rewritten') });`;

forEachLine('pi-inject', (line) => {
  const linked = sharedPi(line, {
    files: { 'input.ts': EXTENSION },
    extensions: ['input.ts'],
    settings: { retry: { enabled: true, maxRetries: 1, baseDelayMs: 1, provider: { maxRetries: 0 } } },
  });
  const { ok, fails } = piInject(() => linked.sandbox);
  const queued = (text: string, count = 1) =>
    until(() => linked.pi.screen().split(text).length > count, `${count} of "${text}" in pi's queue`);

  async function streaming(reply = {}) {
    const held = linked.sandbox.model.hold(reply);
    await linked.client.run('send', { text: 'Start' });
    await held.started();
    return held;
  }

  it('sends a message quietly, and leaves what is typed', async () => {
    const { sandbox, pi } = linked;
    pi.type('half');
    await pi.caughtUp();
    assert.deepEqual(await ok(['- fix', 'the tests']), { code: 0, stdout: '', stderr: '' });
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['- fix the tests']);
    await ok(['--insert', '-'], { input: ' more\x1b]0;title\x07' });
    await pi.waitForEditor('half more');
    assert.equal(sandbox.model.requests.length, 1);
  });

  it('sends piped text byte for byte, and never as a command', async () => {
    const input = '/new\r\n\tnaïve 字 \n\n';
    await ok(['--wait'], { input });
    await ok(['--wait', 'Review this', '-'], { input });
    assert.deepEqual(linked.sandbox.model.userTexts(), [input, `Review this\n\n${input}`]);
  });

  it('runs commands, and never lets an unknown one reach the model', async () => {
    const { sandbox, client, pi } = linked;
    await fails(['/modle'], /Command not found: \/modle.*\/model/);
    await fails(['/compact'], /Nothing to compact/);
    assert.match((await ok(['/model', 'mock/m3'])).stdout, /mock\/m3/);
    await client.waitForState({ model: 'mock/m3' });
    assert.match((await ok(['/model'])).stderr, /picker is open in pi's terminal/);
    await pi.waitFor('mock/beta-mini');
    pi.keys('Escape');
    await pi.caughtUp();
    sandbox.write('~/.pi/agent/prompts/greet.md', 'Greet $1');
    await ok(['/reload']);
    assert.equal((await ok(['--wait', '/greet Ada'])).stdout, 'Reply 1.\n');
    assert.deepEqual(sandbox.model.userTexts(), ['Greet Ada']);
  });

  onBothLines('gives each of several identical queued messages its own answer', async () => {
    const held = await streaming();
    const first = ok(['--wait', '--followup', 'same']);
    await queued('Follow-up: same');
    const second = ok(['--wait', '--followup', 'same']);
    await queued('Follow-up: same', 2);
    const steer = ok(['--wait', 'same']);
    await queued('Steering: same');
    held.release();
    const answers = (await Promise.all([steer, first, second])).map(({ stdout }) => stdout);
    assert.deepEqual(answers, ['Reply 2.\n', 'Reply 3.\n', 'Reply 4.\n']);
  });

  onBothLines('follows a message through a rewrite, a tool call and a retry', async () => {
    const { model } = linked.sandbox;
    const look = { text: 'Looking', toolCalls: [{ name: 'read', arguments: { path: 'input.ts' } }] };
    model.next(look, { status: 503, error: 'overloaded' }, { text: 'Done' });
    assert.equal(JSON.parse((await ok(['--wait', '--json', 'rewrite me'])).stdout).answer, 'Done');
    assert.deepEqual(model.userTexts(), ['rewritten']);
    assert.equal((await ok(['--wait', 'swallow'])).stdout, '');
  });

  onBothLines('fails when the run fails, is stopped, or never reads the message', async () => {
    const { sandbox } = linked;
    sandbox.model.next({ error: 'No such luck' });
    await fails(['--wait', 'one'], /The run failed.*No such luck/);

    const held = sandbox.model.hold();
    const running = fails(['--wait', 'two'], /stopped before it had answered/);
    await held.started();
    const waiting = fails(['--wait', '--followup', 'three'], /taken back/);
    await queued('Follow-up: three');
    await fails(['--wait', '--timeout', '0.7', 'four'], /Timed out after 0.7 s/);
    await queued('Steering: four');
    assert.match((await ok(['--abort'])).stdout, /Stopped pi.*Drafts/);
    await Promise.all([running, waiting]);
    assert.deepEqual(draftTexts(sandbox).sort(), ['four', 'three']);
  });

  onBothLines('stops waiting when the user compacts or leaves the session', async () => {
    const { sandbox, pi, client } = linked;
    await ok(['--wait', 'Something to compact']);
    for (const command of ['/compact', '/new']) {
      await client.waitForState({ activity: 'idle' });
      const held = sandbox.model.hold();
      const waiting = fails(['--wait', 'Question'], /before it had answered|without an answer/);
      await held.started();
      pi.submit(command);
      await waiting;
    }
  });

  onBothLines('compacts once the run has ended, and holds a message until that is done', async () => {
    const { sandbox, client } = linked;
    await client.run('send', { text: 'Earlier' });
    await linked.pi.waitFor('Reply 1.');
    await client.waitForState({ activity: 'idle' });
    const run = await streaming();
    const summary = sandbox.model.hold({ text: 'Summary' });
    assert.match((await ok(['/compact'])).stderr, /waiting for pi to finish/);
    run.release();
    assert.equal((await run.started()).aborted, false);
    await summary.started();
    assert.match((await ok(['-v', '--followup', 'During'])).stderr, /Using pid \d+ in ~\/project[^]*Queued/);
    const waiting = ok(['--wait', '--followup', 'And this']);
    summary.release();
    const { stdout } = await waiting;
    assert.equal(stdout, `Reply ${sandbox.model.requests.length}.\n`);
    assert.deepEqual(sandbox.model.userTexts().slice(-2), ['During', 'And this']);

    sandbox.model.next({ error: 'No summary' }, { error: 'No summary' });
    await fails(['--wait', '/compact'], /Compaction did not finish/);
  });

  it('prints every row of a page, and acts on one', async () => {
    const { sandbox, client } = linked;
    const savedAt = new Date().toISOString();
    const drafts = Array.from({ length: 250 }, (_, n) => ({ id: `d${n}`, text: `\x1b[31mDraft\t${n}`, savedAt }));
    const box = `~/.pi/command-palette/drafts/${client.state.sessionId}.json`;
    sandbox.write(box, JSON.stringify({ version: 1, drafts }));
    const rows = JSON.parse((await ok(['--page', 'drafts', '--json'])).stdout);
    assert.equal(rows.length, 250);
    assert.deepEqual([rows[249].label, rows[249].description], ['Draft 249', 'just now · 1 line']);
    await ok(['--page', 'drafts', '--pick', rows[249].id, '--action', 'delete']);
    assert.equal(draftTexts(sandbox).length, 249);
    sandbox.write(box, '{');
    await fails(['--page', 'drafts'], /invalid JSON/);

    const [row] = (await ok(['--page', 'models', '--query', 'beta'])).stdout.split('\n');
    assert.equal(row, 'mock/beta-mini\tmock/beta-mini\tBeta Mini');
    await ok(['--page', 'models', '--pick', row]);
    await client.waitForState({ model: 'mock/beta-mini' });
  });

  if (line === 'old') return;

  it('names the cause of bad input', async () => {
    await Promise.all([
      fails(['--nope'], /Unknown option '--nope'/),
      fails(['--insert', '--wait', 'x'], /--wait does not go with --insert/),
      fails(['--timeout', 'soon', 'x'], /--timeout takes a number/),
      fails(['Review', '-'], /standard input is empty/),
      fails(['-'], /not UTF-8/, { input: Buffer.from([0x61, 0xff]) }),
      fails(['-'], /over the limit of 8 MiB/, { input: 'x'.repeat(9 * 2 ** 20) }),
      fails([' '], /message is empty/),
      fails(['--page', 'nope'], /no "nope" page.*models/),
      fails(['--page', 'models', '--pick', 'nope'], /"nope" is not on the Models page/),
    ]);
    assert.equal(linked.sandbox.model.requests.length, 0);
  });

  it('prints its help, its version, a pong and the page that a row opens', async () => {
    assert.match((await ok(['--help'])).stdout, /--followup/);
    const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
    assert.equal((await runProgram(linked.sandbox, [cliPath(), '--version'])).stdout, `${version}\n`);
    assert.equal((await ok(['--ping'])).stdout, 'pong\n');
    assert.match((await ok(['--page', 'root', '--pick', 'models'])).stdout, /^mock\/m3\t/m);
  });

  it("returns at once from a question, which is then answered in pi's terminal", async () => {
    const { pi, client } = linked;
    assert.match((await ok(['/name'])).stderr, /pi asks in its terminal: Rename session/);
    await pi.waitFor('Rename session');
    pi.submit('Named there');
    await client.waitForState({ sessionName: 'Named there' });

    const waiting = fails(['--wait', '/name'], /cancelled in pi/);
    await pi.waitFor('Rename session');
    pi.keys('Escape');
    await waiting;
  });

  it('keeps escape sequences from a terminal, but not from a pipe', async () => {
    const { sandbox } = linked;
    const text = 'red \x1b[31mtext\x1b]0;owned\x07 \x9b1m end';
    sandbox.model.next({ text }, { text });
    assert.equal((await ok(['--wait', 'Colour'])).stdout, `${text}\n`);
    const command = [NODE, cliPath(), '--wait', 'Colour'].map(shellQuote).join(' ');
    const terminal = inTerminal(sandbox, `${command}; echo Over; read line`);
    await terminal.waitFor('Over');
    assert.equal(terminal.screen({ colours: true }), 'red text  end\nOver');
    assert.notEqual(terminal.title(), 'owned');
  });

  it("runs the protocol page's example", async () => {
    const [, source] = /```js\n([^]*?)```/.exec(fs.readFileSync(path.join(ROOT, 'docs/protocol.md'), 'utf8'))!;
    const { sandbox } = linked;
    const [question, answer] = ['Why? '.repeat(20_000), 'Because. '.repeat(30)];
    sandbox.model.next({ text: answer });
    const result = await runProgram(sandbox, [NODE, sandbox.write('ask.mjs', source), question]);
    assert.deepEqual(result, { code: 0, stderr: '', stdout: `Asking ${linked.client.state.model}\n${answer}\n` });
    assert.deepEqual(sandbox.model.userTexts(), [question]);
  });
});
