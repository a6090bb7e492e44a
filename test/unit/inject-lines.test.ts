import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { LineBudget, linesOf } from '../../pi-bridge/src/server/inject/lines';

async function read(chunks: Buffer[], budget: LineBudget, limit: number) {
  const lines = [];
  for await (const line of linesOf(Readable.from(chunks), budget, limit)) {
    lines.push(line instanceof Error ? line : line.toString());
  }
  return lines;
}

describe("the inject socket's line reader", () => {
  it('gives the same lines wherever the stream is cut, and one error for each that is too long', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: fc.constantFrom('a', '字', '\r'), minLength: 1 })),
        fc.integer({ min: 1, max: 30 }),
        fc.constantFrom('', '\n'),
        async (lines, size, ending) => {
          const bytes = Buffer.from(lines.length > 0 ? lines.join('\n') + ending : '');
          const chunks = [];
          for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
          const budget = new LineBudget();
          assert.deepEqual(
            (await read(chunks, budget, 12)).map((line) => (line instanceof Error ? null : line)),
            lines.map((line) => (Buffer.byteLength(line) > 12 ? null : line)),
          );
          assert.equal(budget.free, new LineBudget().free);
        },
      ),
      { seed: 4, numRuns: 300 },
    ));

  it('refuses an unfinished line for which other clients have left no room', async () => {
    const chunks = ['long', 'er\nshort\n'].map((text) => Buffer.from(text));
    const [refused, next] = await read(chunks, { free: 3 }, 100);
    assert.match(String(refused), /Too many large messages/);
    assert.equal(next, 'short');
  });
});
