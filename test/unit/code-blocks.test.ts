import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { codeBlocksIn } from '../../pi-bridge/src/features/compose/code-blocks';

describe('code blocks', () => {
  it('come back exactly, at the top level, in a list and in a quote', async () => {
    const codeLine = fc.constantFrom('', '\tx = 1', '  y', '> z', '```', '~~~', '- item', '日本');
    const block = fc.record({
      language: fc.constantFrom('', 'ts', 'c++'),
      lines: fc.array(codeLine).map((lines) => ['start', ...lines]),
      fence: fc.constantFrom('````', '~~~~'),
      marks: fc.constantFrom(['', ''], ['- ', '  '], ['10. ', '    '], ['> ', '> '], ['   ', '   ']),
    });
    const property = fc.property(fc.array(block), fc.constantFrom('\n', '\r\n'), (blocks, lineEnd) => {
      const lines = blocks.flatMap(({ language, lines, fence, marks: [first, rest] }) => [
        'Prose with ```inline``` code:',
        `${first}${fence}${language}`,
        ...[...lines, fence].map((line) => rest + line),
      ]);
      const expected = blocks.map(({ language, lines }) => ({ language, code: lines.join('\n') }));
      assert.deepEqual(codeBlocksIn(lines.join(lineEnd)), expected);
    });
    await fc.assert(property, { seed: 6, numRuns: 200 });
  });

  it('include one that was cut off, and no empty or inline one', () => {
    assert.deepEqual(codeBlocksIn('```a``` b\n```\n```\n```sh title\nls'), [{ language: 'sh', code: 'ls' }]);
  });
});
