import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DraftStore } from '../../pi-bridge/src/features/drafts/draft-store';
import { removalIds, takeRemoved } from '../../pi-bridge/src/features/drafts/removals';
import { defaultName, StashStore } from '../../pi-bridge/src/features/drafts/stash-store';
import type { TextStore } from '../../pi-bridge/src/features/drafts/text-store';
import { writeFile } from '../support/home';
import { useThrowawayHome } from './history-fixtures';

const text = fc
  .oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' a\r\n\tb ', '\ud800', '\x1b[0m', 'same'))
  .filter((candidate) => candidate.trim() !== '');
const textsIn = (box: TextStore) => box.read().map((entry) => entry.text);

const FORMATS = {
  drafts: {
    open: () => DraftStore.of('a/../session'),
    sample: { version: 1, theirs: 1, drafts: [{ id: 'a', text: 'größe', savedAt: '2026-01-01', pinned: true }] },
  },
  stash: {
    open: () => new StashStore(),
    sample: { theirs: 1, stashes: { a: { id: 'a', name: 'A', text: 'größe', createdAt: 1, pinned: true } } },
  },
};

describe('drafts and the stash', () => {
  useThrowawayHome();

  it('hold what two plain lists would, after any adds, deletes, moves and edits', async () => {
    const kind = fc.constantFrom('add', 'add', 'remove', 'move', 'edit', 'stale edit');
    const steps = fc.array(fc.record({ kind, side: fc.nat(1), pick: fc.nat(), text }), { maxLength: 12 });
    const property = fc.asyncProperty(steps, async (steps) => {
      const boxes: TextStore[] = [FORMATS.drafts.open(), FORMATS.stash.open()];
      const lists: string[][] = [[], []];
      for (const { file } of boxes) fs.rmSync(file, { force: true });
      for (const { kind, side, pick, text } of steps) {
        const [box, list] = [boxes[side], lists[side]];
        const index = pick % list.length;
        const id = box.read()[index]?.id;
        if (kind === 'add' || id === undefined) {
          await box.add([text, ' \n']);
          list.unshift(text);
        } else if (kind === 'remove') {
          await box.remove([id]);
          list.splice(index, 1);
        } else if (kind === 'move') {
          await box.moveTo(boxes[1 - side], id);
          lists[1 - side].unshift(...list.splice(index, 1));
        } else if (kind === 'edit') {
          await box.rewrite(id, list[index], text);
          list[index] = text;
        } else {
          await box.rewrite(id, 'a text that it no longer has', text);
          if (list[index] !== text) list.unshift(text);
        }
        assert.deepEqual(boxes.map(textsIn), lists);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('get back what was removed, byte for byte and in its place', async () => {
    const property = fc.asyncProperty(
      fc.array(text, { minLength: 1, maxLength: 5 }),
      fc.nat(),
      fc.nat(1),
      async (texts, pick, side) => {
        const box: TextStore = [FORMATS.drafts.open(), FORMATS.stash.open()][side];
        fs.rmSync(box.file, { force: true });
        const dated = (age: number) => ({ savedAt: new Date(9 - age).toISOString(), createdAt: 9 - age, theirs: age });
        box.write(texts.map((text, age) => ({ ...box.create({ text }), ...dated(age) })));
        const before = box.read();
        const removal = await box.remove(
          before
            .filter((_, at) => at >= pick % texts.length && at % 2 === (pick % texts.length) % 2)
            .map(({ id }) => id),
        );
        assert.ok(box.read().length < before.length);
        await takeRemoved(removal, undefined, ({ entries }) => box.putBack(entries));
        assert.deepEqual([box.read(), removalIds()], [before, []]);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 30 });
  });

  it('name a stash entry by the start of its first line, in whole characters', async () => {
    const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 80, size: 'max' }), (line) => {
      const name = defaultName(`\n ${line}\r\n`);
      assert.ok(name.isWellFormed() && Array.from(name).length <= 40);
      if (Array.from(line.trim()).length <= 40) assert.equal(name, line.trim() || 'Untitled');
      else assert.ok(name.endsWith('...') && line.trim().startsWith(name.slice(0, -3)));
    });
    await fc.assert(property, { seed: 2 });
  });

  for (const [format, { open, sample }] of Object.entries(FORMATS)) {
    it(`keep other tools' fields in a ${format} file saved with a BOM and CRLF`, async () => {
      const box = open();
      writeFile(box.file, `\ufeff${JSON.stringify(sample, null, '\t').replaceAll('\n', '\r\n')}`);
      await box.add(['new']);
      assert.deepEqual(textsIn(box), ['new', 'größe']);
      await box.remove([box.read()[0].id]);
      assert.deepEqual(JSON.parse(fs.readFileSync(box.file, 'utf8')), sample);
    });

    it(`either refuse a ${format} file with a byte changed or cut off, or keep what it holds`, async () => {
      const whole = Buffer.from(JSON.stringify(sample));
      const damage = fc.tuple(fc.integer({ min: 1, max: whole.length - 1 }), fc.option(fc.nat(255)));
      const property = fc.asyncProperty(damage, async ([at, byte]) => {
        const box = open();
        const damaged = byte === null ? whole.subarray(0, at) : Buffer.from(whole.with(at, byte));
        writeFile(box.file, damaged);
        const refusal = await box.add(['new']).catch((error: Error) => error);
        if (refusal) {
          assert.match(refusal.message, /^Cannot read ~.*\.json: /);
          assert.deepEqual(fs.readFileSync(box.file), damaged);
        } else {
          assert.equal(box.read().length, 2);
          assert.ok(textsIn(box).some((kept) => /^gr.*e$|^g.ö|^.rö|^größ/s.test(kept)));
        }
      });
      await fc.assert(property, { seed: 3, numRuns: 150 });
    });
  }
});
