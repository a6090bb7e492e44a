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
        assert.deepEqual(outputIn(shown, { line: 'npm test', isRunning: false, earlier: [] }, 1000), {
          text,
          extent: 'whole',
        });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  const extent = (shown: string, line: string, scrollback: number, earlier: string[] = []) =>
    outputIn(shown, { line, isRunning: false, earlier }, scrollback).extent;

  it('is cut when the command has scrolled away, also if the output names it', () => {
    assert.equal(extent('998\n999\napi $', 'seq 999', 2), 'cut');
    assert.equal(extent('tools\nutils\napi $', 'ls', 2), 'cut');
  });

  it('is unsure after a cleared screen, or with a later command in it', () => {
    const cleared = 'api $ cat .env\nKEY=1\nbuilt\napi $';
    assert.equal(extent(cleared, 'node b.js', 1000), 'unsure');
    assert.equal(extent(cleared, 'node b.js', 2, ['cat .env']), 'unsure');
    assert.equal(extent('api $ export A=1\napi $ serve\nserving', 'export A=1', 1000), 'unsure');
  });

  it('leaves out the last prompt also when the first followed unfinished output', () => {
    assert.equal(
      outputIn('no endapi $ echo real\nreal\napi $ half', { line: 'echo real', isRunning: false, earlier: [] }, 1000)
        .text,
      'real',
    );
  });
});
