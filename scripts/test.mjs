// npm test -- [stage...] [file...] [--grep text] [--bail] [--jobs n]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ensureProgram, ensureProject, ensureTestEditor } from './setup/index.mjs';
import { fail, root } from './setup/run.mjs';
import { BUILD, PACKAGE } from './steps.mjs';
import { Tally } from './tally.mjs';

const CHECKS = {
  lint: ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  layout: [
    'node_modules/dependency-cruiser/bin/dependency-cruiser.mjs',
    'common/src',
    'extension/src',
    'pi-bridge/src',
  ],
  types: ['node_modules/typescript/bin/tsc', '--noEmit'],
  format: ['node_modules/prettier/bin/prettier.cjs', '--check', '.'],
  generate: ['node_modules/tsx/dist/cli.mjs', 'scripts/generate.ts', '--check'],
};
const SUITES = ['unit', 'pi', 'host', 'ui'];
const STAGES = [...Object.keys(CHECKS), ...SUITES];

const slashed = (file) => file.replaceAll(path.sep, '/');

function readArguments() {
  const options = { grep: { type: 'string', short: 'g' }, bail: { type: 'boolean' }, jobs: { type: 'string' } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    fail(`${error.message}\nUsage: npm test -- [stage...] [file...] [--grep text] [--bail] [--jobs n]`);
  }
}

function suiteOf(file) {
  const suite = SUITES.find((name) => file.startsWith(`test/${name}/`));
  if (suite && file.endsWith('.test.ts') && fs.existsSync(path.join(root, file))) return suite;
  fail(`"${file}" is neither a test file nor one of the stages: ${STAGES.join(', ')}.`);
}

function filesOf(suite) {
  const named = namedFiles.filter((file) => suiteOf(file) === suite);
  if (named.length > 0) return named;
  const dir = path.join(root, 'test', suite);
  const names = fs.existsSync(dir) ? fs.readdirSync(dir, { recursive: true }) : [];
  return names.filter((name) => name.endsWith('.test.ts')).map((name) => `test/${suite}/${slashed(name)}`);
}

async function runSuite(suite) {
  // The longest first, so that no worker is left alone with one at the end.
  const sizeOf = (file) => fs.statSync(path.join(root, file)).size;
  const files = filesOf(suite).sort((a, b) => sizeOf(b) - sizeOf(a));
  if (files.length === 0) return tally.fail(suite, `There are no tests in test/${suite}.`);
  const filter = [...(values.grep ? ['--grep', values.grep] : []), ...(values.bail ? ['--bail'] : [])];
  if (suite === 'host') {
    fs.rmSync(path.join(root, 'out/host'), { recursive: true, force: true });
    if (!(await tally.check('compile host tests', ['scripts/compile-host-tests.mjs', ...files]))) return;
    return tally.suite(suite, ['node_modules/@vscode/test-cli/out/bin.mjs', ...filter]);
  }
  const jobs = values.jobs ?? (suite === 'pi' ? '3' : '2');
  const parallel = files.length > 1 && suite !== 'unit' ? ['--parallel', '--jobs', jobs] : [];
  const timeout = suite === 'ui' ? ['--timeout', '120000'] : [];
  return tally.suite(suite, ['node_modules/mocha/bin/mocha.js', ...parallel, ...timeout, ...filter, ...files]);
}

async function runChecks() {
  for (const check of Object.entries(CHECKS)) if (wants(check[0])) await tally.check(...check);
}

async function build() {
  if (!wants('pi', 'host', 'ui')) return true;
  return (await tally.check('build', BUILD)) && (!wants('ui') || (await tally.check('package', PACKAGE)));
}

const { values, positionals } = readArguments();
const namedFiles = positionals
  .filter((word) => !STAGES.includes(word))
  .map((file) => slashed(path.relative(root, file)));
const named = [...positionals.filter((word) => STAGES.includes(word)), ...namedFiles.map(suiteOf)];
const wants = (...stages) => named.length === 0 || stages.some((stage) => named.includes(stage));
const tally = new Tally();

ensureProject();
const needsTmux = (suite) => wants(suite) && filesOf(suite).some((file) => !file.endsWith('/portable.test.ts'));
if (['pi', 'host', 'ui'].some(needsTmux)) ensureProgram('tmux');
if (wants('host', 'ui')) ensureTestEditor();

const built = await build();
async function runSuites(...suites) {
  for (const suite of suites) {
    if (wants(suite) && (built || suite === 'unit') && !(values.bail && tally.failed > 0)) await runSuite(suite);
  }
}
// The host tests mostly wait, so the checks run beside them.
await Promise.all([runChecks(), runSuites('unit', 'host')]);
await runSuites('pi', 'ui');
if (wants(...SUITES) && tally.passed + tally.failed === 0) tally.fail('filter', 'No test matched.');
tally.report();
