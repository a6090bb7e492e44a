import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { readHandshake } from '../../pi-bridge/src/server/handshake';

describe('the request before a WebSocket', () => {
  it('is read the same however it is split, and what follows it is kept', async () => {
    const headers = fc.dictionary(fc.stringMatching(/^[a-z][a-z-]{0,9}$/), fc.stringMatching(/^[!-~]{0,20}$/));
    const property = fc.asyncProperty(headers, fc.uint8Array(), fc.nat(), async (sent, after, cut) => {
      const lines = Object.entries(sent).map(([name, value]) => `${name.toUpperCase()}:  ${value} `);
      const head = Buffer.from(['GET / HTTP/1.1', ...lines, '', ''].join('\r\n'));
      const socket = new PassThrough();
      const read = new Promise<any[]>((resolve) => readHandshake(socket as any, (...args) => resolve(args)));
      socket.write(head.subarray(0, cut % head.length));
      socket.write(Buffer.concat([head.subarray(cut % head.length), after]));
      assert.deepEqual(await read, [{ method: 'GET', headers: { ...sent } }, Buffer.from(after)]);
    });
    await fc.assert(property, { seed: 12 });
  });
});
