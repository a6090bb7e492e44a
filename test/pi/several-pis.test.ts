import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Client, type Pi, recordOf, records, Sandbox, until } from '../support';
import { ownsSocket, piInject, rawClient, SOCKET } from '../support/inject';

describe('scripts and several pis', () => {
  let sandbox: Sandbox, first: Pi, twin: Pi, other: Pi;
  const { ok, fails } = piInject(() => sandbox);
  const reached = async (args: string[], options = {}) =>
    JSON.parse((await ok(['--ping', '--json', ...args], options)).stdout).pid;
  const status = async (pi: Pi) => (await ok(['--to', `${pi.pid}`, '/inject-status'])).stdout;
  const env = () => ({ PI_INJECTOR_SOCKET: sandbox.path(SOCKET) });

  before(async () => {
    sandbox = await Sandbox.create({ files: { '~/repo/.git/HEAD': '', 'src/a.ts': '' } });
  });
  after(() => sandbox.dispose());

  it('uses the only pi and says so, except from another repository', async () => {
    await fails(['Hello'], /No pi with the Pi Palette bridge is running/);
    const session = sandbox.writeSession({ name: 'Checkout', messages: ['Why?', 'Because.'] });
    first = await sandbox.startPi({ args: ['--session', session.path] });
    await ownsSocket(sandbox, first);
    assert.equal(
      (await ok(['--ping'], { cwd: '~/' })).stderr,
      `pi-inject: Using the only pi, pid ${first.pid} in ~/project ("Checkout").\n`,
    );
    await fails(['Hello'], /No pi runs in this folder.*~\/project/, { cwd: '~/repo' });
    await fails(['Hello'], /No running pi owns/, { env: { PI_INJECTOR_SOCKET: sandbox.path('~/none.sock') } });
    assert.equal(sandbox.model.requests.length, 0);
  });

  it('picks by --to, socket or folder, and otherwise lists them', async () => {
    [twin, other] = await Promise.all([sandbox.startPi({ line: 'old' }), sandbox.startPi({ cwd: '~/other' })]);
    await Promise.all([recordOf(sandbox, twin), recordOf(sandbox, other)]);
    await fails(['Hello'], new RegExp(`Several pis(?=.*pid ${first.pid})(?=.*pid ${twin.pid})`), { cwd: 'src' });
    assert.equal(await reached([], { cwd: '~/other' }), other.pid);
    await fails(['Hello'], /pis run in several projects/, { cwd: '~/other', env: env() });
    assert.equal(await reached(['--to', '../other'], { env: env() }), other.pid);
    const listed = (await ok(['--list'])).stdout.trimEnd().split('\n');
    assert.equal(listed.length, 3);
    assert.ok(listed.includes([first.pid, sandbox.project, 'Checkout', 'idle', 'mock/m1'].join('\t')), `${listed}`);
  });

  it('confirms only with --yes', async () => {
    const client = await Client.connect(sandbox, twin);
    const { sessionId } = client.state;
    const { id } = (await client.page('sessions', 'Checkout')).rows[0];
    const resume = ['--to', `${twin.pid}`, '--page', 'sessions', '--pick', id];
    await fails(resume, /needs confirmation.*--yes.*open in another pi/);
    assert.equal(client.state.sessionId, sessionId);
    await ok([...resume, '--yes']);
    await client.waitForState({ sessionName: 'Checkout' });
  });

  it('refuses the default socket with pis in two projects, until the user gives it to one', async () => {
    const early = await rawClient(sandbox);
    const { type, message } = await early.ask({ type: 'steer', message: 'For whom?' });
    assert.equal(type, 'error');
    assert.match(
      message,
      new RegExp(
        `pid ${first.pid} in ~/project.*pid ${other.pid} in ~/other.*/inject-restart.*PI_INJECTOR_SOCKET.*--to`,
      ),
    );
    assert.equal(sandbox.model.requests.length, 0);

    await ok(['--to', `${other.pid}`, '/inject-restart']);
    await until(() => early.socket.closed, 'the last owner to hang up');
    assert.deepEqual(await (await rawClient(sandbox)).ask({ type: 'steer', message: 'For you' }), { type: 'ok' });
    await other.waitFor('Reply 1.');

    await ok(['--to', `${first.pid}`, '/inject-restart']);
    assert.match(await status(twin), new RegExp(`belongs to the pi in ~/project \\(pid ${first.pid}\\)`));
    assert.equal(await reached([], { env: env() }), first.pid);
  });

  it("hands a killed owner's socket to the pi in its folder, and to no other", async () => {
    await first.kill();
    await ownsSocket(sandbox, twin);
    assert.match((await (await rawClient(sandbox)).ask({ type: 'ping' })).message, /several projects/);
    await twin.kill();
    // By when this one has started, the pi in the other folder has long had its chance.
    const next = await sandbox.startPi({ cwd: '~/other' });
    await ownsSocket(sandbox, next);
    assert.equal(records(sandbox).find(({ pid }) => pid === other.pid)!.injectSocket, undefined);
    await next.quit();
    await ownsSocket(sandbox, other);
  });

  it('never removes what is not its socket', async () => {
    fs.rmSync(sandbox.path(SOCKET));
    sandbox.write(SOCKET, 'notes');
    assert.match((await ok(['--to', 'other', '/inject-restart'])).stdout, /exists and is not a socket/);
    await other.quit();
    assert.equal(sandbox.read(SOCKET), 'notes');
  });

  it('listens on PI_INJECTOR_SOCKET, cleans up after itself, and refuses a path that is too long', async () => {
    const [short, long] = await Promise.all(
      ['~/run/my.sock', `~/run/${'x'.repeat(100)}.sock`].map((file) =>
        sandbox.startPi({ env: { PI_INJECTOR_SOCKET: sandbox.path(file) } }),
      ),
    );
    await ownsSocket(sandbox, short);
    assert.equal(await reached([], { cwd: '~/run', env: { PI_INJECTOR_SOCKET: 'my.sock' } }), short.pid);
    await long.waitFor(/bytes\s+at\s+most/);
    await short.quit();
    assert.deepEqual(fs.readdirSync(sandbox.path('~/run')), []);
  });
});
