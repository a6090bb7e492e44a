import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { Channel } from '../../common/src/protocol/channel';
import { showTask } from '../../common/src/protocol/methods';

describe('a channel', () => {
  it('tells a handler of a cancellation that came with its request, as for work that fails at once', async () => {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    await once(server, 'listening');
    const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
    const [[accepted]] = await Promise.all([once(server, 'connection'), once(socket, 'open')]);
    const [sender, receiver] = [new Channel(socket), new Channel(accepted)];
    receiver.onRequest(showTask, (_task, done) => done.aborted);
    try {
      assert.equal(await sender.request(showTask, { title: 'Going on' }), false);
      assert.equal(await sender.request(showTask, { title: 'Over' }, AbortSignal.abort()), true);
    } finally {
      sender.close();
      server.close();
    }
  });
});
