import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Runs } from '../../pi-bridge/src/changes/runs';
import { makeTempDir } from '../support/home';

describe('the runs kept for review', () => {
  let folder: string;
  before(() => (folder = makeTempDir()));
  after(() => fs.rmSync(folder, { recursive: true }));

  async function keptAfter(count: number, files: number, bytes: number) {
    const runs = new Runs();
    for (let run = 1; run <= count; run++) {
      const recording = runs.start('', folder);
      for (let index = 0; index < files; index++) {
        const file = path.join(folder, `${bytes}-${run}-${index}`);
        await recording.willWrite(file);
        fs.writeFileSync(file, 'x'.repeat(bytes));
        await recording.didWrite(file);
      }
      await runs.finish(recording);
    }
    await assert.rejects(runs.find(1), /no longer kept/);
    return (await runs.all()).map(({ id }) => id);
  }

  it('are the newest 20', async () => {
    const kept = await keptAfter(22, 1, 1);
    assert.deepEqual([kept.length, kept[0], kept.at(-1)], [20, 22, 3]);
  });

  it('hold 64 MiB at most', async () => assert.deepEqual(await keptAfter(3, 22, 2 ** 20), [3, 2]));
});
