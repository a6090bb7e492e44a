import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import path from 'node:path';
import { piName } from '../../common/src/client/pi-name';
import { chooseTarget, type TargetClues } from '../../common/src/client/target';
import { standingOf } from '../../common/src/storage/instances';

/** Each pi is named after its folder; a repeated folder gets a suffix after "#". */
function choose(folders: string[], clues: TargetClues, flavour = path.posix) {
  const choice = chooseTarget(
    folders.map((id) => ({ id, cwd: id.split('#')[0], isSuspended: id.endsWith('#stopped') })),
    clues,
    flavour,
  );
  return 'pi' in choice ? choice.pi.id : `ask: ${choice.ask} ${choice.folder ?? ''}`.trim();
}

describe('which pi a command goes to', () => {
  const app = { roots: ['/w/app'], place: '/w/app/packages/ui/a.ts' };
  const multiRoot = { roots: ['/w/api', '/w/web'], place: '/w/web/a.ts' };
  const oneRoot = { roots: ['/w'], place: '/w/web/src/a.ts' };
  const both = ['/w/api', '/w/web'];

  const cases: [string, string[], TargetClues, string][] = [
    ['the deepest folder that holds the file', ['/w/app', '/w/app/packages/ui'], app, '/w/app/packages/ui'],
    ['not a deeper folder beside the file', ['/w/app', '/w/app/packages/db'], app, '/w/app'],
    ['not a folder whose name only starts alike', ['/w/ap'], app, 'ask: no match /w/app'],
    ['a tie', ['/w/app#1', '/w/app#2'], app, 'ask: tie'],
    ['the only pi, elsewhere', ['/other'], app, 'ask: no match /w/app'],
    ['a pi above the workspace', ['/w'], app, '/w'],
    ['not a pi in the home folder or above it', ['/'], app, 'ask: no match /w/app'],
    ['the pinned pi, wherever it is', ['/w/app', '/other'], { ...app, pinnedId: '/other', piId: '/w/app' }, '/other'],
    ['a pinned pi that has gone', ['/w/app'], { ...app, pinnedId: 'x' }, 'ask: pinned pi gone'],
    [
      'the last used terminal breaks a tie',
      ['/w/app#1', '/w/app#2', '/other'],
      { ...app, lastUsedIds: ['/other', '/w/app#2', '/w/app#1'] },
      '/w/app#2',
    ],
    ['not the last used terminal, for what has a place', both, { ...oneRoot, lastUsedIds: ['/w/api'] }, '/w/web'],
    ['the last used terminal, for what has none', both, { roots: ['/w'], lastUsedIds: ['/w/api'] }, '/w/api'],
    [
      'the last used terminal, for a file outside',
      both,
      { roots: ['/w'], place: '/usr/a.h', lastUsedIds: ['/w/api'] },
      '/w/api',
    ],
    ['the pi that it came from', both, { ...oneRoot, piId: '/w/api' }, '/w/api'],
    ['the place, once that pi has gone', both, { ...oneRoot, piId: 'x' }, '/w/web'],
    [
      'a question for a folder without a pi',
      ['/w/api'],
      { ...oneRoot, lastUsedIds: ['/w/api'] },
      'ask: no match /w/web',
    ],
    ['a question for a file above the pis', both, { roots: ['/w'], place: '/w/README.md' }, 'ask: no match /w'],
    ['no question when nothing is sent', ['/w/api'], { ...oneRoot, isOnlyInView: true }, '/w/api'],
    ['not a suspended pi', ['/w/app#stopped', '/w/app#2'], app, '/w/app#2'],
    ['a suspended pi, rather than one above it', ['/w/app#stopped', '/w'], app, '/w/app#stopped'],
    ['the second root', both, multiRoot, '/w/web'],
    ['not the other root', ['/w/api'], { ...multiRoot, isOnlyInView: true }, 'ask: no match /w/web'],
    ['the root, with no file open', ['/w/app', '/w/app/sub', '/w'], { roots: ['/w/app'] }, '/w/app'],
    ['two roots, with no file open', both, { roots: multiRoot.roots }, 'ask: tie'],
    ['the workspace, for a file outside it', ['/w/app', '/'], { roots: ['/w/app'], place: '/w/notes.md' }, '/w/app'],
    ['case matters on Linux', ['/W/app'], app, 'ask: no match /w/app'],
  ];
  for (const [title, folders, clues, expected] of cases)
    it(title, () => assert.equal(choose(folders, clues), expected));

  it('ignores case on Windows, but not the drive', () => {
    const clues = { roots: ['d:\\work'], place: 'd:\\work\\a.ts' };
    assert.equal(choose(['D:\\Work'], clues, path.win32), 'D:\\Work');
    assert.equal(choose(['C:\\work'], clues, path.win32), 'ask: no match d:\\work');
  });

  it('depends on no order, and sends a file of the workspace only to a pi that holds it', async () => {
    const folder = fc
      .array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength: 3 })
      .map((parts) => `/${parts.join('/')}`);
    const under = (parent: string, child: string) => `${child}/`.startsWith(`${parent}/`);
    const property = fc.property(fc.array(folder), folder, folder, fc.nat(), (folders, root, dir, used) => {
      const ids = folders.map((cwd, index) => `${cwd}#${index}`);
      const clues = { roots: [root], place: `${root}${dir}/f.ts`, lastUsedIds: ids.slice(used % 5) };
      const chosen = choose(ids, clues);
      assert.equal(choose(ids.toReversed(), clues), chosen);
      const holding = folders.filter((cwd) => under(cwd, clues.place));
      if (holding.length === 0) assert.match(chosen, /^ask: no match/);
      else if (chosen !== 'ask: tie')
        assert.ok(holding.every((cwd) => under(cwd, chosen.split('#')[0])) && under(chosen.split('#')[0], clues.place));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("a pi's name", () => {
  const names = (...pis: [string, string?][]) => {
    const all = pis.map(([cwd, sessionName], pid) => ({ cwd, sessionName, pid }));
    return all.map((pi) =>
      piName(
        pi,
        all.filter((other) => other !== pi),
      ),
    );
  };

  it('is the shortest that tells it from the others', () => {
    assert.deepEqual(names(['/w/api', 'Login'], ['/w/web']), ['api', 'web']);
    assert.deepEqual(names(['/a/api'], ['/b/api']), ['/a/api', '/b/api']);
    assert.deepEqual(names(['/w/api', 'Login'], ['/w/api']), ['api (Login)', 'api (pid 1)']);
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
