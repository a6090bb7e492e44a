import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { Link } from '../../common/src/client/link';
import { Client, draftTexts, eventually, recordOf, records, Sandbox, until } from '../support';
import { ownsSocket, piInject, rawClient, SOCKET } from '../support/inject';
import { git } from '../support/review';
import { startInShell } from '../support/terminal';

describe('scripts and the wrong pi', () => {
  let sandbox: Sandbox;
  const { ok, fails } = piInject(() => sandbox);
  beforeEach(async () => (sandbox = await Sandbox.create()));
  afterEach(() => sandbox.dispose());

  it('refuses a nested worktree, and a repository under a pi in the home folder', async () => {
    for (const step of [['init'], ['commit', '--allow-empty', '-m', 'Start'], ['worktree', 'add', '.worktrees/x']])
      git(sandbox, ...step);
    await recordOf(sandbox, await sandbox.startPi({ cwd: '~/' }));
    await fails(['Hello'], /No pi runs in this folder.*--to/);
    await recordOf(sandbox, await sandbox.startPi());
    await fails(['Hello'], /No pi runs in this folder.*--to/, { cwd: '.worktrees/x' });
    assert.equal(sandbox.model.requests.length, 0);
  });

  it("refuses the default socket once its owner has resumed another project's session", async () => {
    sandbox.write('~/other/a.txt', '');
    sandbox.writeSession({ cwd: '~/other', name: 'Elsewhere', messages: ['a', 'b'] });
    const pi = await sandbox.startPi();
    await ownsSocket(sandbox, pi);
    const client = await Client.connect(sandbox, pi);
    await client.pick('allSessions', 'Elsewhere');
    const reply = await (await rawClient(sandbox)).ask({ type: 'steer', message: 'Meant for the first' });
    assert.match(reply.message, /moved to another project.*~\/other.*\/inject-restart/);
    await client.run('run', { command: '/inject-restart' });
    assert.deepEqual(await (await rawClient(sandbox)).ask({ type: 'ping' }), { type: 'pong' });
    assert.equal(sandbox.model.requests.length, 0);
  });

  it('passes over a suspended pi, which takes no request whose sender gave up', async () => {
    const stopped = await startInShell(sandbox);
    const { pid } = await until(() => records(sandbox).find(({ injectSocket }) => injectSocket), 'the socket');
    stopped.keys('C-z');
    await stopped.waitFor('Stopped');
    await fails(['Hello'], /is suspended. Type fg/);

    const running = await sandbox.startPi();
    await recordOf(sandbox, running);
    assert.match((await ok(['--list'])).stdout, new RegExp(`^${pid}\t.*\tsuspended\t`, 'm'));
    assert.equal(JSON.parse((await ok(['--ping', '--json'])).stdout).pid, running.pid);

    for (const message of ['one', 'two', 'three']) {
      const socket = net.connect(sandbox.path(SOCKET));
      await new Promise((sent) => socket.write(`${JSON.stringify({ type: 'steer', message })}\n`, sent));
      await once(socket.destroy(), 'close');
    }
    const patient = (await rawClient(sandbox)).ask({ type: 'steer', message: 'still wanted' });
    stopped.type('fg\n');
    assert.deepEqual(await patient, { type: 'ok' });
    await eventually(() => assert.deepEqual(draftTexts(sandbox).sort(), ['one', 'three', 'two']));
    await stopped.waitFor('Reply 1.');
    assert.deepEqual(sandbox.model.userTexts(), ['still wanted']);
  });

  it('never begins a request whose time has run out', async () => {
    const link = await Link.connect(await recordOf(sandbox, await sandbox.startPi()));
    sandbox.onDispose(() => link.channel.close());
    await assert.rejects(
      link.run({ action: 'send', args: { text: 'Late' }, deadline: Date.now() - 1 }),
      /ran out of time/,
    );
    await link.run({ action: 'send', args: { text: 'In time' }, deadline: Date.now() + 60_000, wait: true });
    assert.deepEqual(sandbox.model.userTexts(), ['In time']);
  });
});
