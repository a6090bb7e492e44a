import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as v from 'valibot';
import { changeSettings, readSettings } from '../../common/src/storage/settings-file';
import { writeFile } from '../support/home';
import { useThrowawayHome } from './history-fixtures';

describe('a settings file', () => {
  const folder = useThrowawayHome();
  const read = (file: string) => readSettings(file, v.any());

  it('keeps every comment, and all other values, through any changes', async () => {
    const key = fc.constantFrom('a', 'b', 'c', 'd');
    const layout = fc.record({
      keys: fc.uniqueArray(key),
      eol: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '\ufeff'),
      trailingComma: fc.boolean(),
      comments: fc.constantFrom('none', 'above', 'beside', 'inline'),
    });
    const changes = fc.array(fc.tuple(key, fc.constantFrom<unknown>(true, undefined, { list: ['x'] })), {
      maxLength: 4,
    });
    const property = fc.asyncProperty(layout, changes, async ({ keys, eol, bom, trailingComma, comments }, changes) => {
      const lines = keys.map((name, at) => {
        const [entry, comma] = [`"${name}": false`, trailingComma || at < keys.length - 1 ? ',' : ''];
        const forms = {
          none: entry + comma,
          above: `// on ${name}${eol}\t${entry}${comma}`,
          beside: `${entry}${comma} // on ${name}`,
          inline: `${entry} /* on ${name} */${comma}`,
        };
        return `\t${forms[comments]}`;
      });
      const file = writeFile(`${folder()}/settings.json`, bom + ['{', ...lines, '}', ''].join(eol));
      const expected: Record<string, unknown> = Object.fromEntries(keys.map((name) => [name, false]));
      for (const [name, value] of changes) {
        await changeSettings(file, () => [[[name], value]]);
        expected[name] = value;
      }
      const text = fs.readFileSync(file, 'utf8');
      assert.deepEqual(read(file), JSON.parse(JSON.stringify(expected)));
      assert.ok(text.startsWith(`${bom}{`) && !(eol === '\r\n' && /[^\r]\n/.test(text)), text);
      if (comments !== 'none') for (const name of keys) assert.ok(text.includes(`on ${name}`), text);
      // Other tools read some of these files as strict JSON.
      else if (!trailingComma) JSON.parse(text.slice(bom.length));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('is refused, with the line, when it is damaged or ambiguous', async () => {
    const file = writeFile(`${folder()}/settings.json`, '{\n"a": true\n"b": true }');
    assert.throws(() => read(file), /invalid JSON on line 3 \(comma expected\)/);
    writeFile(file, '{ "a": true, "a": true }');
    await assert.rejects(
      changeSettings(file, () => [[['a'], false]]),
      /"a" stands in it twice/,
    );
  });

  it('is left alone when read-only, and written through a dangling link', async () => {
    const locked = writeFile(`${folder()}/settings.json`, '{}', 0o444);
    await assert.rejects(
      changeSettings(locked, () => [[['a'], true]]),
      /it is read-only/,
    );
    assert.equal(fs.readFileSync(locked, 'utf8'), '{}');

    const [link, target] = [`${folder()}/settings.json`, `${folder()}/dotfiles/pi.json`];
    fs.symlinkSync(target, link);
    await changeSettings(link, () => [[['a'], true]]);
    assert.deepEqual([fs.readlinkSync(link), read(target)], [target, { a: true }]);
  });
});
