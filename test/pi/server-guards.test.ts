import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net, { type AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { Link } from '../../common/src/client/link';
import { getState } from '../../common/src/protocol/methods';
import type { InstanceRecord } from '../../common/src/protocol/record';
import { type Pi, recordOf, Sandbox, until } from '../support';
import { ownsSocket, piInject, rawClient } from '../support/inject';

const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, n) => make(n));
const request = (id: number, method: string, params = {}) => JSON.stringify({ jsonrpc: '2.0', id, method, params });

/** Lets a test ask for the most memory that pi has held so far, in MiB. */
const PEAK = `import { writeFileSync } from 'node:fs';
export default (pi) => pi.registerCommand('peak', {
  handler: async () => writeFileSync('peak', String(process.resourceUsage().maxRSS / 1024)),
});`;

describe("the servers' guards", () => {
  let sandbox: Sandbox, pi: Pi, record: InstanceRecord;
  const opened: (() => void)[] = [];
  const { ok, fails } = piInject(() => sandbox);

  before(async () => {
    sandbox = await Sandbox.create({ files: { 'peak.js': PEAK } });
    pi = await sandbox.startPi({ extensions: ['peak.js'], env: { NODE_OPTIONS: '--max-old-space-size=192' } });
    await ownsSocket(sandbox, pi);
    record = await recordOf(sandbox, pi);
  });
  afterEach(async () => {
    for (const close of opened.splice(0)) close();
    await until(async () => (await ok(['/inject-status'])).stdout.includes(', 1 client\n'), 'the clients to have gone');
  });
  after(() => sandbox.dispose());

  async function open(headers: Record<string, string> = { authorization: `Bearer ${record.token}` }) {
    const socket = new WebSocket(`ws://127.0.0.1:${record.port}`, { headers }).on('error', () => undefined);
    opened.push(() => socket.terminate());
    await once(socket, 'open');
    return socket;
  }

  async function raw() {
    const client = await rawClient(sandbox);
    opened.push(() => client.socket.destroy());
    return client;
  }

  async function listening(server: net.Server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    opened.push(() => server.close());
    return (server.address() as AddressInfo).port;
  }

  it('refuses no token, a wrong token and any Origin before the upgrade', async () => {
    const authorization = `Bearer ${record.token}`;
    await assert.rejects(open({}), /response: 401/);
    await assert.rejects(open({ authorization: `Bearer ${record.proof}` }), /response: 401/);
    for (const origin of ['null', '', `http://127.0.0.1:${record.port}`]) {
      await assert.rejects(open({ authorization, origin }), /response: 403/);
    }
    const [response] = await once(http.get({ host: '127.0.0.1', port: record.port, agent: false }), 'response');
    assert.deepEqual([response.statusCode, response.headers['x-pi-palette-proof']], [401, undefined]);
  });

  it('sends no text to a listener that is not the advertised pi', async () => {
    let received = '';
    const server = http.createServer((_request, response) => response.end());
    new WebSocketServer({ server }).on('connection', (socket) => socket.on('message', (data) => (received += data)));
    const stale = { ...record, id: 'stale', pid: process.pid, port: await listening(server) };
    const file = sandbox.write('~/.pi/palette/instances/stale.json', JSON.stringify(stale));
    opened.push(() => fs.rmSync(file));
    await fails(['--to', `${process.pid}`, 'Private'], /not the pi that advertised it/);
    await fails(['--to', `${process.pid}`, '--ping'], /not the pi that advertised it/);
    assert.equal(received, '');
  });

  it('fails a ping that gets the proof, but no answer to a request', async () => {
    const proof = `x-pi-palette-proof: ${record.proof}`;
    const server = http.createServer((_request, response) => response.writeHead(204, proof.split(': ')).end());
    new WebSocketServer({ server })
      .on('headers', (headers) => headers.push(proof))
      .on('connection', (socket) => socket.on('message', () => socket.terminate()));
    const mute = { ...record, id: 'mute', pid: process.pid, port: await listening(server) };
    const file = sandbox.write('~/.pi/palette/instances/mute.json', JSON.stringify(mute));
    opened.push(() => fs.rmSync(file));
    await fails(['--to', `${process.pid}`, '--ping'], /Cannot reach pi.*hung up/);
  });

  it('answers a request for no upgrade with the proof, and ends one whose head never does', async () => {
    const headers = { authorization: `Bearer ${record.token}` };
    const [response] = await once(
      http.get({ host: '127.0.0.1', port: record.port, headers, agent: false }),
      'response',
    );
    assert.deepEqual([response.statusCode, response.headers['x-pi-palette-proof']], [204, record.proof]);
    const endless = net.connect(record.port, '127.0.0.1').on('error', () => undefined);
    endless.resume().write(`GET / HTTP/1.1\r\nx: ${'y'.repeat(20_000)}`);
    await until(() => endless.closed, 'the socket to be closed', 5000);
  });

  it('ignores proxy variables', async () => {
    let diverted = 0;
    const proxy = `http://127.0.0.1:${await listening(net.createServer((socket) => (diverted++, socket.destroy())))}`;
    const names = ['http_proxy', 'https_proxy', 'all_proxy', 'ws_proxy'].flatMap((name) => [name, name.toUpperCase()]);
    const env = { ...Object.fromEntries(names.map((name) => [name, proxy])), NODE_USE_ENV_PROXY: '1' };
    await ok(['--ping'], { env });
    assert.match((await ok(['--page', 'models'], { env })).stdout, /mock\/m1/);
    assert.equal(diverted, 0);
  });

  it('refuses a message over 8 MiB before it has all come', async () => {
    const socket = await open();
    socket.send(Buffer.alloc(8 * 2 ** 20 + 1), { fin: false });
    assert.equal((await once(socket, 'close'))[0], 1009);
    await fails(['-'], /Too large to send.*8 MiB/, { input: '\n'.repeat(5 * 2 ** 20) });
  });

  it('keeps little of 384 MiB that is sent to each socket, or asked for and never read', async () => {
    const peak = async () => (await ok(['/peak']), Number(sandbox.read('peak')));
    const before = await peak();
    const mebibyte = Buffer.alloc(2 ** 20, 'x');
    const endless = await Promise.all(times(32, raw));
    const feed = async ({ socket }: (typeof endless)[number]) => {
      for (let n = 0; n < 12; n++) await new Promise((written) => socket.write(mebibyte, written));
    };
    await Promise.all(endless.map(feed));
    for (const { reply } of endless) assert.match((await reply()).message, /limit of 8 MiB|Too many large/);

    // The first is one endless message. The reply to each of the second repeats the method's name.
    for (const [data, fin] of [
      [mebibyte, false],
      [request(1, `${mebibyte}`), true],
    ] as const) {
      const socket = await open();
      if (fin) socket.pause();
      for (let n = 0; n < 384 && socket.readyState === WebSocket.OPEN; n++) {
        await new Promise((written) => socket.send(data, { fin }, written));
      }
    }
    const growth = (await peak()) - before;
    assert.ok(growth < 192, `pi grew by ${growth} MiB`);
  });

  it('passes over the record of a killed pi whose process id is in use again', async () => {
    const server = net.createServer();
    const left = { ...record, id: 'left', pid: process.pid, port: await listening(server) };
    await once(server.close(), 'close');
    const file = sandbox.write('~/.pi/palette/instances/left.json', JSON.stringify(left));
    opened.push(() => fs.rmSync(file));
    assert.equal(JSON.parse((await ok(['--ping', '--json'])).stdout).pid, pi.pid);
  });

  it('serves 128 clients on each socket, and refuses the next', async () => {
    const links = await Promise.all(times(128, () => Link.connect(record)));
    opened.push(...links.map((link) => () => link.channel.close()));
    for (const state of await Promise.all(links.map(({ channel }) => channel.request(getState, {})))) {
      assert.equal(state.cwd, sandbox.project);
    }
    await fails(['Hello'], /too many clients/);
    for (let n = 0; n < 128; n++) assert.deepEqual(await (await raw()).ask({ type: 'ping' }), { type: 'pong' });
    assert.match((await (await raw()).reply()).message, /Too many clients/);
  });

  it('keeps few connections that never show a token, and still lets the user in', async () => {
    let closed = 0;
    for (let n = 0; n < 300; n++) {
      const socket = net.connect(record.port, '127.0.0.1').on('error', () => undefined);
      opened.push(() => socket.destroy());
      await once(socket.on('close', () => closed++).resume(), 'connect');
    }
    await until(() => closed >= 300 - 256, 'the oldest to be dropped', 8000);
    await ok(['--ping']);
  });

  it('drops a WebSocket client that asks without reading', async () => {
    const socket = await open();
    socket.pause();
    const flood = () => times(50, (id) => socket.send(request(id, 'x'.repeat(20_000))));
    await until(() => (socket.bufferedAmount === 0 && flood(), socket.readyState !== WebSocket.OPEN), 'the drop');
  });

  it('limits the requests that one client has open', async () => {
    const held = sandbox.model.hold();
    const link = await Link.connect(record);
    opened.push(() => link.channel.close());
    await link.run({ action: 'send', args: { text: 'Hold on' } });
    await held.started();
    const waits = times(257, () => link.run({ action: 'send', args: { text: 'x' }, wait: true }));
    await assert.rejects(Promise.race(waits), /Too many requests are open/);
    await ok(['--abort']);
  });

  it('reads from a raw client only as fast as that reads its replies', async () => {
    const [deaf, other] = [await raw(), await raw()];
    const line = `${JSON.stringify({ type: 'unknown', padding: 'x'.repeat(300) })}\n`;
    deaf.socket.write(line.repeat(6000));
    // Clients take turns, so unchecked the deaf one would be through before the other is.
    other.socket.write(line.repeat(7000));
    for (let n = 0; n < 7000; n++) await other.reply();
    assert.ok(deaf.socket.writableLength > 0);
    for (let n = 0; n < 6000; n++) assert.equal((await deaf.reply()).type, 'error');
  });

  it('stays alive, with a clean screen, through any input', async () => {
    await ok(['/new']);
    const screen = await until(() => !pi.screen().includes('Hold on') && pi.screen());
    const json = fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' });
    const among = (...values: unknown[]) => fc.oneof(json, fc.constantFrom(...values), fc.constantFrom(...values));
    const some = (fields: Record<string, fc.Arbitrary<unknown>>) => fc.record(fields, { requiredKeys: [] });
    const params = some({ view: among('v'), page: among('models', 'root'), query: json, action: json, id: json });
    const methods = [
      'action/run',
      'page/search',
      'page/act',
      'page/close',
      '$/cancelRequest',
      '$/progress',
      '__proto__',
    ];
    const structured = fc.oneof(
      json,
      some({ id: among(1, 2), method: among(...methods), params: fc.oneof(json, params), result: json, error: json }),
      some({ type: among('steer', 'command', 'ping'), command: among('/\x1b[2J', ''), message: among(' ') }).filter(
        ({ type, message }) => type !== 'steer' || typeof message !== 'string' || !message.trim(),
      ),
    );
    const input = fc.oneof(fc.uint8Array(), ...times(4, () => structured.map((value) => JSON.stringify(value))));
    const inputs = [...(await fc.sample(input, { seed: 4, numRuns: 1500 })), '['.repeat(100_000) + ']'.repeat(100_000)];

    const [socket, client] = [await open(), await raw()];
    const replies: any[] = [];
    socket.on('message', (data) => replies.push(JSON.parse(`${data}`)));
    for (const sent of inputs) {
      socket.send(sent);
      client.socket.write(Buffer.concat([Buffer.from(sent), Buffer.from('\n')]));
    }
    socket.send(request(-77, 'state/get'));
    client.socket.end();
    for (let reply; (reply = await client.reply());) assert.match(reply.type, /^(error|pong)$/);
    assert.equal((await until(() => replies.find(({ id }) => id === -77))).result.activity, 'idle');
    assert.equal(pi.screen(), screen);

    socket.send('42');
    assert.equal(JSON.parse((await once(socket, 'message'))[0]).error.code, -32_700);
  });
});
