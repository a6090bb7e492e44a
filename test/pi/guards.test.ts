import assert from 'node:assert/strict';
import fs from 'node:fs';
import { type Linked, recordOf, startLinked } from '../support';
import { ownsSocket, SOCKET } from '../support/inject';
import { write } from '../support/review';
import { SWITCHES } from './drafts-fixtures';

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

  it("keep another extension's question from taking the Enter of a sentence", async () => {
    const gate = `export default (pi) => pi.on('session_start', (_, ctx) => void ctx.ui.onTerminalInput((key) => {
      if (key === ',') setImmediate(async () => ctx.ui.notify('Answer: ' + (await ctx.ui.confirm('Delete it all?', ''))));
    }));`;
    t = await startLinked('new', { files: { 'gate.js': gate }, extensions: ['gate.js'] });
    await recordOf(t.sandbox, t.pi);
    t.pi.type('wait,');
    await t.pi.waitFor('Delete it all?');
    t.pi.type(' not that');
    t.pi.keys('Enter', 'Down', 'Enter');
    await t.pi.waitFor('Answer: false');
    await t.pi.waitForEditor('wait, not that');
  });
});
