import { applyPatch } from 'diff';
import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { hiddenChanges } from '../../pi-bridge/src/changes/hidden-changes';
import { hunks } from '../../pi-bridge/src/changes/hunks';
import { merged } from '../../pi-bridge/src/changes/merge';
import { snapshotOf } from '../../pi-bridge/src/changes/snapshot';
import { afterTerminalEdit } from '../../pi-bridge/src/features/approval/retype';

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

describe('merging a proposal with what was saved meanwhile', () => {
  it('keeps the changes of both, when they are in different lines', async () => {
    const line = fc.record({
      by: fc.constantFrom('nobody', 'ours', 'theirs', 'both'),
      change: fc.constantFrom('edit', 'delete', 'add'),
    });
    const property = fc.asyncProperty(
      fc.array(line, { maxLength: 8 }),
      fc.constantFrom('', '\n'),
      async (lines, end) => {
        const version = (...sides: string[]) =>
          lines
            .flatMap(({ by, change }, at) => [
              `gap ${at}`,
              ...(!sides.includes(by)
                ? [`line ${at}`]
                : { edit: [`new ${at}`], delete: [], add: [`line ${at}`, `extra ${at}`] }[change]),
            ])
            .join('\n') + end;
        assert.equal(
          await merged(version(), version('ours', 'both'), version('theirs', 'both')),
          version('ours', 'theirs', 'both'),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('takes changes to neighbouring lines, and refuses two to the same place', async () => {
    assert.equal(await merged('a\nb\n', 'A\nb\n', 'a\nB\n'), 'A\nB\n');
    assert.equal(await merged('a\nb\n', 'A\nb\n', 'b\n'), undefined);
    assert.equal(await merged('a\n', 'a\nours\n', 'a\ntheirs\n'), undefined);
  });
});

describe('what a diff of plain texts hides', () => {
  const hidden = (...texts: [string, string]) =>
    hiddenChanges(...(texts.map((text) => snapshotOf(Buffer.from(text), 0)) as [any, any]));

  it('is every change of line ends, and nothing else', () => {
    assert.equal(hidden('a\r\nb\n', 'a\r\nb\r\n'), 'line ends change from mixed to CRLF');
    assert.equal(hidden('a\r\nb\nc\n', 'a\r\nb\r\nc\n'), 'some line ends change');
    assert.equal(hidden('a\r\nb\n', 'a\r\nnew\n'), undefined);
  });
});
