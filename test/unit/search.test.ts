import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { searchRows } from '../../pi-bridge/src/palette/search';

const labels = (rows: { label: string }[]) => rows.map(({ label }) => label);
const word = fc.string({ unit: fc.constantFrom(...'abc-1éж'), minLength: 1, maxLength: 6 });
const rows = fc
  .array(fc.record({ label: word, tier: fc.nat(2), text: fc.option(word, { nil: undefined }) }))
  .map((list) => list.map((row, id) => ({ ...row, id: String(id) })));

describe('searching rows', () => {
  it('keeps tiers in order, repeats no row, and finds every row that contains the query', async () => {
    const property = fc.property(rows, word, (all, query) => {
      const found = searchRows(all, query);
      const ids = found.map(({ id }) => id);
      const tiers = found.map(({ tier }) => tier);
      assert.deepEqual(tiers, tiers.toSorted());
      assert.equal(new Set(ids).size, ids.length);
      for (const row of all)
        if (row.label.includes(query) || row.text?.includes(query)) assert.ok(ids.includes(row.id));
    });
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });

  it('takes any query as text', async () => {
    const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (query) => {
      const row = { id: '1', label: '', text: `before ${query} after` };
      assert.equal(searchRows([row], query).length, 1);
    });
    await fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('ranks a close label over a scattered one, and both over full text', () => {
    const all = [
      { id: '1', label: 'Notes', text: 'about the opus model' },
      { id: '2', label: 'open source plus' },
      { id: '3', label: 'claude-opus' },
    ];
    assert.deepEqual(labels(searchRows(all, 'opus')), ['claude-opus', 'open source plus', 'Notes']);
  });

  it('matches long text fuzzily within a word only, and shows where', () => {
    const row = { id: '1', label: 'x', text: `${'lorem ipsum dolor '.repeat(500)}then Rerun the MIGRATIONS` };
    assert.match(searchRows([row], 'migrtn rerun')[0].detail!, /^….*MIGRATIONS$/);
    assert.deepEqual(searchRows([row], 'lipsdo'), []);
  });
});
