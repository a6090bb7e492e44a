import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { splitQuestion } from '../../extension/src/quick-pick/question-text';

describe('a question in a quick pick', () => {
  it('is its own title when it is one short line', () => {
    assert.deepEqual(splitQuestion('Which target?'), { title: 'Which target?', rows: [] });
  });

  it('keeps every letter, in rows short enough to be read', async () => {
    const unit = fc.constantFrom('a', 'W', ' ', '\n', '\r\n', '\t', '字', '😀', 'x'.repeat(50));
    const letters = (text: string) => text.replace(/\s/g, '');
    await fc.assert(
      fc.property(fc.string({ unit, maxLength: 200, size: 'max' }), (question) => {
        const { title, rows } = splitQuestion(question);
        const lines = title === 'pi asks' ? rows : [title, ...rows];
        assert.equal(letters(lines.join('')), letters(question));
        for (const line of lines) assert.ok([...line].length <= 64 && line.isWellFormed(), line);
      }),
      { seed: 7 },
    );
  });
});
