import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import {
  BRIDGE,
  Client,
  eventually,
  forEachLine,
  onBothLines,
  recordOf,
  records,
  Sandbox,
  startLinked,
  until,
} from '../support';

/** Starts a second agent in pi's own process, with the bridge loaded, as subagent packages do. */
const SUBAGENT = `
import * as host from '@mariozechner/pi-coding-agent';
export default (pi) => pi.registerCommand('subagent', { async handler(_args, ctx) {
  const resourceLoader = new host.DefaultResourceLoader({
    cwd: ctx.cwd, agentDir: host.getAgentDir(), additionalExtensionPaths: [${JSON.stringify(BRIDGE)}] });
  await resourceLoader.reload();
  const { session } = await host.createAgentSession({ resourceLoader, sessionManager: host.SessionManager.inMemory() });
  await session.bindExtensions({});
  await session.prompt('child task');
  await session.extensionRunner.emit({ type: 'session_shutdown', reason: 'quit' });
  session.dispose();
  ctx.ui.notify('child done');
} });`;

forEachLine("the bridge's life in pi", (line) => {
  let sandbox: Sandbox;
  afterEach(() => sandbox.dispose());

  it('advertises itself to its owner only, follows the session, and withdraws on exit', async () => {
    const linked = await startLinked(line);
    const { pi, client } = linked;
    sandbox = linked.sandbox;
    const record = await recordOf(sandbox, pi);
    const dir = sandbox.path('~/.pi/palette/instances');
    assert.equal(fs.statSync(dir).mode & 0o777, 0o700);
    assert.equal(fs.statSync(`${dir}/${record.id}.json`).mode & 0o777, 0o600);
    assert.equal(record.cwd, sandbox.project);

    // One connection and one record through everything that replaces pi's API objects.
    await client.run('send', { text: 'hello' });
    await pi.waitFor('Reply 1.');
    await client.waitForState({ activity: 'idle' });
    for (const [command, done] of [
      ['/reload', 'Reloaded'],
      ['/clone', 'Cloned'],
      ['/new', 'New session started'],
    ]) {
      pi.submit(command);
      await pi.waitFor(done);
      await client.run('models', { model: 'mock/m2' });
    }
    await eventually(() =>
      assert.deepEqual(
        records(sandbox).map((r) => [r.port, r.sessionId]),
        [[record.port, client.state.sessionId]],
      ),
    );
    assert.notEqual(client.state.sessionId, record.sessionId);

    await pi.quit();
    assert.deepEqual(records(sandbox), []);
  });

  it('survives a client that drops around a session change', async () => {
    const linked = await startLinked(line);
    const { pi } = linked;
    sandbox = linked.sandbox;
    sandbox.writeSession({ name: 'Earlier', messages: ['a', 'b'] });
    for (const start of [(c: Client) => c.run('newSession'), (c: Client) => c.pick('sessions', 'Earlier')]) {
      for (const dropAfter of [() => undefined, (c: Client) => c.page('thinking')]) {
        const client = await Client.connect(sandbox, pi);
        start(client).catch(() => undefined);
        await dropAfter(client);
        client.link.channel.close();
      }
    }
    const forker = await Client.connect(sandbox, pi);
    await forker.pick('sessions', 'Earlier');
    const points = await forker.open('fork');
    points.act('a').catch(() => undefined);
    await forker.page('thinking');
    forker.link.channel.close();
    await pi.waitForEditor('a');
    const client = await Client.connect(sandbox, pi);
    await client.run('saveDraft');
    pi.submit('/reload');
    client.run('models', { model: 'mock/m2' }).catch(() => undefined);
    client.link.channel.close();
    await pi.waitFor('Reloaded');
    pi.submit('still there?');
    await sandbox.model.waitForRequest('still there?');
  });

  onBothLines('leaves a model request byte-identical, with an editor attached', async () => {
    sandbox = await Sandbox.create({ line, files: { 'a.txt': 'content' } });
    const conversation = async (bridge: boolean) => {
      sandbox.model.reset();
      sandbox.model.next({ toolCalls: [{ id: 'call-1', name: 'read', arguments: { path: 'a.txt' } }] });
      const pi = await sandbox.startPi({ bridge });
      if (bridge) await Client.connect(sandbox, pi);
      pi.submit('Read a.txt');
      await pi.waitFor('Reply 2.');
      await pi.stop();
      return sandbox.model.requests.map(({ raw }) => raw);
    };
    assert.deepEqual(await conversation(true), await conversation(false));
  });

  onBothLines('does not listen in print or RPC mode, which end as usual', async () => {
    sandbox = await Sandbox.create({ line });
    const held = sandbox.model.hold({ text: 'printed' });
    const printing = sandbox.runPi(['-e', BRIDGE, '-p', 'hello']);
    const rpc = sandbox.spawnPi(['-e', BRIDGE, '--mode', 'rpc']);
    let output = '';
    rpc.stdout.on('data', (chunk) => (output += chunk));
    rpc.stdin.write('{"type":"get_state"}\n');
    await until(() => output.includes('"get_state"'), "RPC mode's answer");
    await held.started();
    assert.equal(fs.existsSync(sandbox.path('~/.pi/palette')), false);
    assert.equal(fs.existsSync(sandbox.path('~/.pi/injector.sock')), false);

    held.release();
    rpc.stdin.end();
    assert.deepEqual(await once(rpc, 'exit'), [0, null]);
    assert.equal(output.trim().split('\n').length, 1);
    assert.deepEqual(await printing, { stdout: 'printed\n', stderr: '', code: 0 });
  });

  onBothLines('is not disturbed by a subagent in the same process', async () => {
    const linked = await startLinked(line, { files: { '~/subagent.ts': SUBAGENT }, extensions: ['~/subagent.ts'] });
    const { pi, client } = linked;
    sandbox = linked.sandbox;
    const before = records(sandbox);
    pi.submit('/subagent');
    await pi.waitFor('child done');
    assert.deepEqual(records(sandbox), before);
    await client.run('send', { text: 'to the parent' });
    await pi.waitFor(/to the parent[^]*Reply 2\./);
  });

  onBothLines('acts as one when installed and also loaded with -e, and first loads on /reload', async () => {
    sandbox = await Sandbox.create({ line });
    const running = await sandbox.startPi({ bridge: false });
    fs.cpSync(BRIDGE, sandbox.path('~/copy'), { recursive: true });
    assert.equal((await sandbox.runPi(['install', sandbox.path('~/copy')])).code, 0);
    running.submit('/reload');
    await (await Client.connect(sandbox, running)).run('newSession');
    await running.quit();

    const pi = await sandbox.startPi();
    const client = await Client.connect(sandbox, pi);
    await client.run('newSession');
    assert.equal(records(sandbox).length, 1);
    await client.run('attach', { submit: true, attachments: [{ name: 'x', parts: [{ text: 'only once' }] }] });
    const { userTexts } = await sandbox.model.waitForRequest('only once');
    assert.equal(userTexts.join().split('only once').length, 2);
  });
});
