import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { outputIn } from '../../extension/src/editor/send/command-output';

describe("a command's output in a terminal's text", () => {
  it('comes out whole, whatever the prompt and whatever was abandoned since', async () => {
    const prompt = fc.constantFrom('api $ ', '~/api on main\n❯ ', 'PS C:\\api> ');
    const output = fc
      .array(fc.constantFrom('ok', '> npm test', '', '  indented'))
      .map((lines) => [...lines, 'last'].join('\n'));
    const abandoned = fc.array(fc.constantFrom('', 'abc^C'), { maxLength: 3 });
    const property = fc.property(
      prompt,
      output,
      fc.constantFrom('', '\n'),
      abandoned,
      fc.constantFrom('', 'half'),
      (prompt, text, end, abandoned, typing) => {
        const shown = `${prompt}npm test\n${text}${end}${[...abandoned, typing].map((typed) => prompt + typed).join('\n')}\n\n`;
        assert.deepEqual(outputIn(shown, { line: 'npm test', isRunning: false }), { text, isCut: false });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is marked as cut when the command has scrolled away, also if the output names it', () => {
    assert.deepEqual(outputIn('998\n999\n', { line: 'seq 999', isRunning: true }), { text: '998\n999', isCut: true });
    assert.equal(outputIn('tools\nutils\n', { line: 'ls', isRunning: true }).isCut, true);
  });
});
