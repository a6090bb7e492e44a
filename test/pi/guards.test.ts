import assert from 'node:assert/strict';
import fs from 'node:fs';
import { LINES, type Linked, recordOf, startLinked, until } from '../support';
import { ownsSocket, SOCKET } from '../support/inject';
import { bash, startRun, toolResults, write } from '../support/review';
import { SWITCHES, typeIn } from './drafts-fixtures';

describe('guards', () => {
  let t: Linked;
  afterEach(() => t.sandbox.dispose());
  const guards = async () =>
    (await t.client.page('settings')).labels.filter((label) => /^(Approve|Inject|Editor|vscode)/.test(label)).sort();
  const CLOSED = ['Approve edits: on', 'Editor context: off', 'Inject socket: off', 'vscode tool: off'];

  it('are read from a file with comments and a trailing comma, which stay when we write', async () => {
    t = await startLinked('new', {
      files: { [SWITCHES]: '{\n  "approveEdits": true, // Always\n  "injectSocket": false,\n}\n' },
    });
    assert.deepEqual([await guards(), fs.existsSync(t.sandbox.path(SOCKET))], [CLOSED, false]);
    await t.client.pick('settings', 'Coloured footer');
    assert.equal(
      t.sandbox.read(SWITCHES),
      '{\n  "footer": true,\n  "approveEdits": true, // Always\n  "injectSocket": false,\n}\n',
    );
  });

  it('are all on while the file cannot be read, and say so', async () => {
    t = await startLinked('new', { files: { [SWITCHES]: '{ "editorContext": true "vscodeTool": true }' } });
    await t.pi.waitFor(/invalid JSON on line 1[^]*Approve\s+edits\s+is\s+on/);
    assert.deepEqual([await guards(), fs.existsSync(t.sandbox.path(SOCKET))], [CLOSED, false]);
    t.sandbox.model.next({ toolCalls: [write('a.txt', 'x')] });
    await t.client.run('send', { text: 'Go' });
    await t.pi.waitFor('Approve this write');
    t.sandbox.write(SWITCHES, '{}');
    assert.ok((await guards()).includes('Approve edits: off'));
    await ownsSocket(t.sandbox, t.pi);
  });

  it('are on for a mistyped name, and for a link that leads nowhere', async () => {
    t = await startLinked('new', { files: { [SWITCHES]: '{ "approveEdit": true }' } });
    assert.match((await t.client.page('settings')).note!, /"approveEdit" should be "approveEdits"/);
    assert.deepEqual(await guards(), CLOSED);
    fs.rmSync(t.sandbox.path(SWITCHES));
    fs.symlinkSync(t.sandbox.path('~/dotfiles/pi.json'), t.sandbox.path(SWITCHES));
    assert.deepEqual(await guards(), CLOSED);
    await t.client.pick('settings', 'Approve edits');
    assert.deepEqual(JSON.parse(t.sandbox.read('~/dotfiles/pi.json')), { approveEdits: false });
  });

  for (const line of LINES) {
    for (const overlay of [false, true]) {
      it(`keep a sentence, and the palette's keys, from a package's ${overlay ? 'overlay' : 'screen'} (${line} pi)`, async () => {
        const screen = `export default (pi) => pi.on('tool_call', async (_, ctx) => {
          const key = await ctx.ui.custom((_tui, _theme, _keys, done) => ({
            render: () => ['May it run?'], invalidate() {}, handleInput: (key) => /^[a-z\\r]$/.test(key) && done(key),
          }), { overlay: ${overlay} });
          return { block: true, reason: 'Answered with ' + key };
        });`;
        t = await startLinked(line, { files: { 'screen.js': screen }, extensions: ['screen.js'] });
        const call = [bash('true')];
        await typeIn(t, 'and then');
        await startRun(t, 'Go', call);
        await t.pi.waitFor('May it run?');
        t.pi.type(' say why\r');
        await t.pi.waitFor('kept: and then say why');
        await t.pi.answer('Down', 'n');
        await t.client.waitForState({ activity: 'idle' });
        assert.deepEqual(toolResults(t.sandbox), ['Answered with n']);
        await t.pi.waitForEditor('and then say why');

        // With an empty prompt, a word is still typing, and a letter by itself is the screen's key.
        await t.client.run('saveDraft');
        await startRun(t, 'Once more', call);
        await t.pi.waitFor('May it run?');
        await t.pi.answer();
        t.pi.type('stop\r');
        await t.pi.waitFor('kept: stop');
        t.pi.keys('C-u');
        await until(() => !t.pi.screen().includes('kept:'), 'the hint to go');
        await t.pi.answer('y');
        await t.client.waitForState({ activity: 'idle' });
        assert.deepEqual(toolResults(t.sandbox), ['Answered with n', 'Answered with y']);
        await typeIn(t, 'and then say why');

        t.pi.keys('C-S-p');
        await t.pi.waitFor('Search everything');
        await startRun(t, 'Again', call);
        await t.pi.waitFor('waiting for an answer behind this');
        t.pi.type('models\r');
        await t.pi.waitFor('Pi › Models');
        await t.client.run('abort');
        assert.equal(toolResults(t.sandbox).length, 2);
        t.pi.keys('Escape');
        await until(() => !/╭|May it run/.test(t.pi.screen()), 'both to close');
        await t.pi.waitForEditor('and then say why');
      });
    }
  }

  it("keep another extension's question from taking the Enter of a sentence", async () => {
    const gate = `export default (pi) => pi.on('session_start', (_, ctx) => void ctx.ui.onTerminalInput((key) => {
      if (key === ',') setImmediate(async () => ctx.ui.notify('Answer: ' + (await ctx.ui.confirm('Delete it all?', ''))));
    }));`;
    t = await startLinked('new', { files: { 'gate.js': gate }, extensions: ['gate.js'] });
    await recordOf(t.sandbox, t.pi);
    t.pi.type('wait,');
    await t.pi.waitFor('Delete it all?');
    t.pi.type(' not that');
    t.pi.keys('Enter');
    await t.pi.waitFor('kept: wait, not that');
    await t.pi.answer('Down', 'Enter');
    await t.pi.waitFor('Answer: false');
    await t.pi.waitForEditor('wait, not that');
  });
});
