import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { succeeds } from '../setup/run.mjs';

const MOCHA = ['node_modules/mocha/bin/mocha.js', '--fail-zero', '--reporter', './test/compat/reporter.cjs'];

/** Gives `passed`, `total` and the names that `failed`. */
export function runSuite(target) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'compat-'));
  const file = path.join(dir, 'result.json');
  const env = { ...process.env, COMPAT_TARGET: JSON.stringify(target), COMPAT_RESULT: file };
  const ok = succeeds('node', [...MOCHA, 'test/compat/compat.test.ts'], { env });
  const result = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : { failed: [] };
  fs.rmSync(dir, { recursive: true });
  if (!ok && result.failed.length === 0) result.failed.push('the run itself failed');
  return result;
}

/** Padded as Prettier does it, so that it can be pasted into the docs. */
export function table(results) {
  const head = ['Target', 'pi', 'Runtime', 'Passed', 'Failed'];
  const rows = results.map(({ name, version = '', runtime = '', passed, total, failed }) => {
    return [name, version, runtime, total ? `${passed} of ${total}` : 'not run', failed.join('; ')];
  });
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
