import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { afterTerminalEdit } from '../../pi-bridge/src/features/approval/retype';
import { hunks } from '../../pi-bridge/src/features/hunks';

const text = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\t', '\n', '+', '-'), maxLength: 40 });
const options = { seed: 1, numRuns: 300 };

describe('the texts of a review', () => {
  it('makes hunks that turn one text into the other', () =>
    fc.assert(
      fc.asyncProperty(text, text, async (before, after) => {
        assert.equal(applyPatch(before, `--- a\n+++ b\n${await hunks(before, after)}`), after);
      }),
      options,
    ));

  it("gives back a text that pi's editor only held", () =>
    fc.assert(
      fc.asyncProperty(text, async (original) => {
        assert.equal(await afterTerminalEdit(original, original.replaceAll('\t', '    ').trim()), original);
      }),
      options,
    ));

  it('indents new lines as the file does', async () => {
    assert.equal(await afterTerminalEdit('a\n\tb\n', 'a\n    b\n        c'), 'a\n\tb\n\t\tc\n');
    assert.equal(await afterTerminalEdit('a\n    b\n', 'a\n    b\n    c'), 'a\n    b\n    c\n');
  });
});
