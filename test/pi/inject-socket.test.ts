import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { Client, forEachLine, recordOf, sharedPi, until } from '../support';
import { ownsSocket, piInject, rawClient, SOCKET } from '../support/inject';

const OK = { type: 'ok' };
const EXTENSION = `export default (pi) => pi.registerCommand('never', { handler: () => new Promise(() => {}) });`;

forEachLine('the inject socket', (line) => {
  const linked = sharedPi(line, {
    files: { 'never.ts': EXTENSION },
    extensions: ['never.ts'],
    settings: { steeringMode: 'all' },
  });
  const connect = async () => (await ownsSocket(linked.sandbox, linked.pi), rawClient(linked.sandbox));

  it('answers the documented messages while pi is idle, streaming and compacting', async () => {
    const { sandbox, client } = linked;
    const raw = await connect();
    assert.equal(fs.statSync(sandbox.path(SOCKET)).mode & 0o777, 0o600);
    assert.deepEqual(await raw.ask({ type: 'ping' }), { type: 'pong' });
    assert.deepEqual(await raw.ask({ type: 'command', command: '/nope' }), {
      type: 'error',
      message: 'Command not found',
    });

    const run = sandbox.model.hold();
    assert.deepEqual(await raw.ask({ type: 'followup', message: 'Idle' }), OK);
    await run.started();
    assert.deepEqual(await raw.ask({ type: 'followup', message: 'Later' }), OK);
    assert.deepEqual(await raw.ask({ type: 'steer', message: '/new is only text' }), OK);
    run.release();
    assert.deepEqual((await sandbox.model.waitForRequest('Later')).userTexts, ['Idle', '/new is only text', 'Later']);
    await client.waitForState({ activity: 'idle' });

    const summary = sandbox.model.hold({ text: 'Summary' });
    assert.deepEqual(await raw.ask({ type: 'command', command: '/compact' }), OK);
    await summary.started();
    assert.deepEqual(await raw.ask({ type: 'steer', message: 'Meanwhile' }), OK);
    summary.release();
    assert.match((await sandbox.model.waitForRequest('Meanwhile')).userTexts[0], /Summary/);
  });

  it('acknowledges a command that does not end, and shows a picker in the terminal', async () => {
    const raw = await connect();
    assert.deepEqual(await raw.ask({ type: 'command', command: '/never' }), OK);
    assert.deepEqual(await raw.ask({ type: 'command', command: '/model' }), OK);
    await linked.pi.waitFor('mock/beta-mini');
    linked.pi.keys('Escape');
  });

  it('takes split characters, blank lines and a last line without a newline, and survives bad ones', async () => {
    const raw = await connect();
    const bad = [
      '{',
      '[]',
      'null',
      '{"type":"steer"}',
      '{"type":"steer","message":" "}',
      `{"type":"${'\\u0001字'.repeat(2000)}"}`,
    ];
    raw.socket.write(`\r\n\n${bad.join('\r\n')}\n${'x'.repeat(8 * 2 ** 20 + 1)}`);
    for (const sent of bad) {
      const reply = await raw.reply();
      assert.equal(reply.type, 'error', sent);
      assert.ok(Buffer.byteLength(JSON.stringify(reply)) < 1024);
    }
    assert.match((await raw.reply()).message, /limit of 8 MiB/);
    const last = Buffer.from('the rest\n{"type":"ping"}\n{"type":"steer","message":"字"}');
    raw.socket.write(last.subarray(0, -3));
    assert.deepEqual(await raw.reply(), { type: 'pong' });
    raw.socket.end(last.subarray(-3));
    assert.deepEqual([await raw.reply(), await raw.reply()], [OK, undefined]);
    assert.deepEqual((await linked.sandbox.model.waitForRequest()).userTexts, ['字']);
  });

  it('delivers 200 messages from 8 clients once each, and in order for each', async () => {
    const { sandbox, pi } = linked;
    const texts = (client: number) => Array.from({ length: 25 }, (_, n) => `c${client}-${n}`);
    const senders = {
      async pipelined(messages: string[]) {
        const raw = await connect();
        raw.socket.write(messages.map((message) => `${JSON.stringify({ type: 'steer', message })}\n`).join(''));
        for (const message of messages) assert.deepEqual(await raw.reply(), OK, message);
      },
      async connectionEach(messages: string[]) {
        for (const message of messages) {
          const raw = await connect();
          assert.deepEqual(await raw.ask({ type: 'steer', message }), OK);
          raw.socket.destroy();
        }
      },
      async webSocket(messages: string[]) {
        const link = await Link.connect(await recordOf(sandbox, pi));
        await Promise.all(messages.map((text) => link.run({ action: 'send', args: { text } })));
        link.channel.close();
      },
      async cli(messages: string[]) {
        for (const message of messages) await piInject(() => sandbox).ok([message]);
      },
    };
    const { pipelined, connectionEach, webSocket, cli } = senders;
    const clients = [pipelined, pipelined, pipelined, connectionEach, connectionEach, webSocket, webSocket, cli];
    await Promise.all(clients.map((send, client) => send(texts(client))));
    await until(() => sandbox.model.userTexts().length >= 200, 'all the messages');
    for (const client of clients.keys()) {
      assert.deepEqual(
        sandbox.model.userTexts().filter((text) => text.startsWith(`c${client}-`)),
        texts(client),
      );
    }
  });

  it('is switched off and on, and both servers report and restart', async () => {
    const { sandbox, pi } = linked;
    const dropped = once((await connect()).socket.resume(), 'close');
    await linked.client.pick('settings', 'Inject socket: on');
    await dropped;
    assert.equal(fs.existsSync(sandbox.path(SOCKET)), false);
    pi.submit('/inject-status');
    await pi.waitFor(/Editors and pi-inject: 127\.0\.0\.1:\d+.*\s+Inject socket: switched off/);
    await linked.client.pick('settings', 'Inject socket: off');

    const raw = await connect();
    const before = await recordOf(sandbox, pi);
    assert.deepEqual(await raw.ask({ type: 'command', command: '/inject-restart' }), OK);
    await pi.waitFor('Inject socket: listening on ~/.pi/injector.sock');
    assert.notEqual((await recordOf(sandbox, pi)).token, before.token);
    await assert.rejects(Link.connect(before), /Cannot reach pi/);
    assert.deepEqual(await (await connect()).ask({ type: 'ping' }), { type: 'pong' });
    assert.equal((await Client.connect(sandbox, pi)).state.activity, 'idle');
  });
});
