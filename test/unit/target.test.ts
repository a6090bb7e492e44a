import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import path from 'node:path';
import { chooseTarget, type TargetClues } from '../../pi-bridge/src/client/target';
import { standingOf } from '../../pi-bridge/src/storage/instances';

/** Each pi is named after its folder; a repeated folder gets a suffix after "#". */
function choose(folders: string[], clues: TargetClues, flavour = path.posix) {
  const choice = chooseTarget(
    folders.map((id) => ({ id, cwd: id.split('#')[0] })),
    clues,
    flavour,
  );
  return 'pi' in choice ? choice.pi.id : `ask: ${choice.ask}`;
}

describe('which pi a command goes to', () => {
  const app = { roots: ['/w/app'], file: '/w/app/packages/ui/a.ts' };
  const multiRoot = { roots: ['/w/api', '/w/web'], file: '/w/web/a.ts' };
  const cases: [string, string[], TargetClues, string][] = [
    ['the deepest folder that holds the file', ['/w/app', '/w/app/packages/ui'], app, '/w/app/packages/ui'],
    ['not a deeper folder beside the file', ['/w/app', '/w/app/packages/db'], app, '/w/app'],
    ['not a folder whose name only starts alike', ['/w/ap'], app, 'ask: no match'],
    ['a tie', ['/w/app#1', '/w/app#2'], app, 'ask: tie'],
    ['the only pi, elsewhere', ['/other'], app, 'ask: no match'],
    ['the only pi, above the workspace', ['/w'], app, 'ask: above the workspace'],
    ['the pinned pi, wherever it is', ['/w/app', '/other'], { ...app, pinnedId: '/other' }, '/other'],
    ['a pinned pi that has gone', ['/w/app'], { ...app, pinnedId: 'x' }, 'ask: pinned pi gone'],
    [
      'the active terminal breaks a tie',
      ['/w/app#1', '/w/app#2'],
      { ...app, terminal: { id: '/w/app#2', focused: false } },
      '/w/app#2',
    ],
    [
      'not an unfocused terminal elsewhere',
      ['/w/app', '/other'],
      { ...app, terminal: { id: '/other', focused: false } },
      '/w/app',
    ],
    [
      'a focused terminal elsewhere',
      ['/w/app', '/other'],
      { ...app, terminal: { id: '/other', focused: true } },
      '/other',
    ],
    ['the second root', ['/w/api', '/w/web'], multiRoot, '/w/web'],
    ["a subfolder of the file's root", ['/w/api', '/w/web/src'], multiRoot, '/w/web/src'],
    ['not the other root', ['/w/api'], multiRoot, 'ask: no match'],
    ['the shared parent', ['/w'], multiRoot, 'ask: above the workspace'],
    ['the root, with no file open', ['/w/app', '/w/app/sub', '/w'], { roots: ['/w/app'] }, '/w/app'],
    ['two roots, with no file open', ['/w/api', '/w/web'], { roots: multiRoot.roots }, 'ask: tie'],
    ['the workspace, for a file outside it', ['/w/app', '/w'], { roots: ['/w/app'], file: '/w/notes.md' }, '/w/app'],
    ['case matters on Linux', ['/W/app'], app, 'ask: no match'],
  ];
  for (const [title, folders, clues, expected] of cases)
    it(title, () => assert.equal(choose(folders, clues), expected));

  it('ignores case on Windows, but not the drive', () => {
    const clues = { roots: ['d:\\work'], file: 'd:\\work\\a.ts' };
    assert.equal(choose(['D:\\Work'], clues, path.win32), 'D:\\Work');
    assert.equal(choose(['C:\\work'], clues, path.win32), 'ask: no match');
  });

  it('depends on no order, and picks no pi that is unrelated to the file and the workspace', async () => {
    const folder = fc
      .array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength: 3 })
      .map((parts) => `/${parts.join('/')}`);
    const under = (parent: string, child: string) => `${child}/`.startsWith(`${parent}/`);
    const property = fc.property(
      fc.array(folder),
      fc.array(folder, { maxLength: 2 }),
      folder,
      (folders, roots, dir) => {
        const ids = folders.map((cwd, index) => `${cwd}#${index}`);
        const clues = { roots, file: `${dir}/f.ts` };
        const chosen = choose(ids, clues);
        assert.equal(choose(ids.toReversed(), clues), chosen);
        if (chosen.startsWith('ask')) return;
        const [cwd] = chosen.split('#');
        assert.ok(under(cwd, dir) || roots.some((root) => under(root, cwd)));
        assert.equal(folders.filter((other) => other === cwd).length, 1);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('whose a record is', () => {
  const both = (record: string, here: string) => [true, false].map((running) => standingOf(record, here, running));

  it('is cleared only on the machine that wrote it', () => {
    assert.deepEqual(both('linux box pid:[1]', 'linux box pid:[1]'), ['local', 'dead']);
    assert.deepEqual(both('linux box pid:[2]', 'linux box pid:[1]'), ['foreign', 'foreign']);
    assert.deepEqual(both('linux box pid:[1]', 'darwin box'), ['foreign', 'foreign']);
  });

  it("survives a change of a Mac's host name", () => {
    assert.deepEqual(both('darwin mac.home', 'darwin mac.office'), ['local', 'foreign']);
  });
});
