import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parseProcessTable } from '../../common/src/client/ancestors';
import { oneLine, printable, relativeTime } from '../../common/src/protocol/text';
import { literal } from '../../extension/src/quick-pick/literal';
import { commandLine, shellKind } from '../../extension/src/setup/shell';

const tricky = fc.constantFrom(
  '\x1b]0;title\x07',
  '\x1b[201~',
  '\x9b',
  '\r\n',
  '\t',
  '$(',
  '](',
  "'",
  '"',
  '`',
  '\\',
  ' ',
  '😀',
  '!',
  '*',
  'a',
);
const text = fc.array(fc.oneof(tricky, fc.string({ unit: 'grapheme', maxLength: 3 }))).map((parts) => parts.join(''));

describe("users' text stays text", () => {
  it('loses its control characters, and nothing else', async () => {
    await fc.assert(
      fc.property(text, (input) => assert.doesNotMatch(printable(input), /[^\P{Cc}\t\n]/u)),
      { seed: 4 },
    );
    assert.equal(printable('a\tб\x1b]0;a title\x07\r\n\x1b[31m语\x1b[0m'), 'a\tб\n语');
  });

  it('fits one line without splitting a character', async () => {
    const property = fc.property(text, fc.integer({ min: 2, max: 20 }), (input, limit) => {
      const line = oneLine(input, limit);
      assert.ok(line.length <= limit && line.isWellFormed() && !/[\n\t]/.test(line));
    });
    await fc.assert(property, { seed: 5 });
  });

  it('makes no icon or link in VS Code', async () => {
    const property = fc.property(text, (input) => {
      assert.doesNotMatch(literal(input), /[$\]]\(/);
      assert.equal(literal(input).replaceAll('\u200b', ''), input.replaceAll('\u200b', ''));
    });
    await fc.assert(property, { seed: 6 });
  });

  it('reaches a program through a real shell unchanged', async () => {
    const words = (await fc.sample(text, { seed: 7, numRuns: 200 })).filter((input) => !input.includes('\0'));
    const output = execFileSync('sh', ['-c', commandLine('posix', 'printf', ['%s\\000', ...words])], {
      encoding: 'utf8',
    });
    assert.deepEqual(output.split('\0').slice(0, -1), words);
  });

  it('is quoted by the rules of each shell', () => {
    const line = (shell: string, program: string, word: string) => commandLine(shellKind(shell), program, ['-e', word]);
    assert.equal(line('C:\\Windows\\System32\\cmd.exe', 'pi', 'C:\\A B\\%x%'), 'pi -e "C:\\A B\\"^%"x"^%""');
    assert.equal(
      line('C:\\PowerShell\\7\\pwsh.exe', 'C:\\a b\\pi.cmd', "O'Neil $x"),
      "& 'C:\\a b\\pi.cmd' -e 'O''Neil $x'",
    );
    assert.equal(line('/usr/bin/fish', 'pi', "a'b\\"), "pi -e 'a\\'b\\\\'");
    assert.equal(line('/usr/bin/nu', '/a b/pi', 'a"b'), '^"/a b/pi" -e "a\\"b"');
  });
});

describe('small formats', () => {
  it('tells an age in its largest unit', () => {
    const ages = [-5000, 59_000, 60_000, 7_200_000, 86_400_000 * 3, 86_400_000 * 400];
    assert.deepEqual(
      ages.map((age) => relativeTime(0, age)),
      ['just now', 'just now', '1m ago', '2h ago', '3d ago', '1y ago'],
    );
  });

  it('reads the process tables of ps and PowerShell', () => {
    const real = parseProcessTable(execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }));
    assert.equal(real.get(process.pid), process.ppid);
    assert.deepEqual(
      [...parseProcessTable('4 0\r\n120 4\r\n')],
      [
        [4, 0],
        [120, 4],
      ],
    );
  });
});
