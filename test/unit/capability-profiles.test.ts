import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Profiles } from '../../pi-bridge/src/features/capabilities/profiles';
import { makeTempDir, writeFile } from '../support/home';

describe('saved profiles', () => {
  const realHome = process.env.HOME;
  let home: string, global: string, project: string;
  const read = (isProjectTrusted = true) => new Profiles({ cwd: path.join(home, 'project'), isProjectTrusted });
  const write = (file: string, section: unknown) => writeFile(file, JSON.stringify({ sessionCapabilities: section }));
  const add = (scope: 'global' | 'project', id = 'added') => read().edit(scope, ({ profiles }) => profiles.set(id, {}));
  const modeOf = (file: string) => fs.statSync(file).mode & 0o777;

  beforeEach(() => {
    home = process.env.HOME = makeTempDir();
    global = path.join(home, '.pi/agent/supi/config.json');
    project = path.join(home, 'project/.pi/supi/config.json');
  });
  afterEach(() => {
    process.env.HOME = realHome;
    fs.rmSync(home, { recursive: true });
  });

  it('reads omitted lists as empty and drops repeated names, with a BOM and CRLF too', () => {
    writeFile(global, '\uFEFF{\r\n"sessionCapabilities":{"profiles":{"a":{"hiddenSkills":["é","é"]}}}}\r\n');
    assert.deepEqual(read().resolve('a'), { id: 'a', source: 'global', excludedTools: [], hiddenSkills: ['é'] });
  });

  for (const [id, definition, cause] of [
    ['lean', { tools: [] }, /"tools" is not a known field/],
    ['lean', { excludedTools: 'deploy' }, /"excludedTools": .*Expected Array/],
    ['lean', { hiddenSkills: [1] }, /"hiddenSkills.0"/],
    ['lean', { hiddenSkills: [''] }, /cannot be empty/],
    ['lean', [], /expected an object/],
    ['lean', null, /expected an object/],
    ...['lean2', 'Lean', 'a--b', '-a', 'a_b'].map((bad) => [bad, {}, /lowercase words/] as const),
  ] as const) {
    it(`blocks ${id}: ${JSON.stringify(definition)} and no other profile`, () => {
      write(global, { profiles: { [id]: {} } });
      write(project, { profiles: { [id]: definition, fine: {} } });
      assert.throws(() => read().resolve(id), cause);
      assert.equal(read().resolve('fine').source, 'project');
    });
  }

  it('lets an unknown field in the section block all its profiles and the default', () => {
    write(global, { profiles: { lean: {}, other: {} }, defaultProfile: 'other' });
    write(project, { profiles: { lean: {} }, extra: 1 });
    assert.throws(() => read().resolve('lean'), /"sessionCapabilities.extra" is not a known field/);
    assert.throws(() => read().defaultProfile(), /not a known field/);
    assert.equal(read().resolve('other').source, 'global');
  });

  it('names an invalid default', () => {
    write(global, { defaultProfile: 7 });
    assert.throws(() => read().defaultProfile(), /"defaultProfile" in ~\/.pi\/agent\/supi\/config.json is invalid/);
  });

  it('offers no project scope, and reads nothing there, without trust', () => {
    writeFile(project, '{');
    assert.deepEqual([read(false).scopes, read(false).problems], [['global'], []]);
  });

  for (const text of ['{"a":', '', '[]', '{"sessionCapabilities":[]}', '{"sessionCapabilities":{"profiles":3}}']) {
    it(`neither overwrites ${text || 'an empty file'} nor inherits the default past it`, async () => {
      write(global, { profiles: { lean: {} }, defaultProfile: 'lean' });
      writeFile(project, text);
      assert.throws(() => read().defaultProfile(), /~\/project\/.pi\/supi\/config.json/);
      await assert.rejects(add('project'), /Nothing was changed/);
      assert.equal(fs.readFileSync(project, 'utf8'), text);
    });
  }

  it("keeps a file's mode, and makes only a new global file private", async () => {
    await Promise.all([add('global'), add('project')]);
    assert.deepEqual([modeOf(global), modeOf(project)], [0o600, 0o644]);
    fs.chmodSync(project, 0o664);
    await add('project', 'more');
    assert.equal(modeOf(project), 0o664);
  });

  it('writes through a link, also one whose target is still missing', async () => {
    const target = path.join(home, 'dotfiles/supi.json');
    fs.mkdirSync(path.dirname(global), { recursive: true });
    fs.symlinkSync('../../../dotfiles/supi.json', global);
    for (const id of ['first', 'second']) await add('global', id);
    assert.ok(fs.lstatSync(global).isSymbolicLink());
    assert.deepEqual(JSON.parse(fs.readFileSync(target, 'utf8')).sessionCapabilities.profiles, {
      first: {},
      second: {},
    });
  });

  it('keeps everything else in the file, whatever is saved', async () => {
    const id = fc.oneof(fc.constant('constructor'), fc.stringMatching(/^[a-z]{1,4}(-[a-z]{1,3})?$/));
    const anything = fc.dictionary(fc.oneof(id, fc.string()), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 });
    const names = fc.uniqueArray(fc.string({ minLength: 1, unit: 'grapheme' }), { maxLength: 3 });
    const exclusions = fc.record({ excludedTools: names, hiddenSkills: names });
    const property = fc.asyncProperty(anything, anything, id, exclusions, async (others, profiles, name, lists) => {
      const config = (saved: object) => JSON.stringify({ ...others, sessionCapabilities: { profiles: saved } });
      writeFile(global, config(profiles));
      await read().edit('global', (section) => section.profiles.set(name, lists));
      assert.deepEqual(JSON.parse(fs.readFileSync(global, 'utf8')), JSON.parse(config({ ...profiles, [name]: lists })));
      assert.deepEqual(read().resolve(name), { id: name, source: 'global', ...lists });
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
