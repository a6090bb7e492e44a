// npm run test:compat -- [part of a target's name...]
import { runSuite, table } from './compat/results.mjs';
import { TARGETS } from './compat/targets.mjs';
import { ensureProgram, ensureProject } from './setup/index.mjs';
import { fail, succeeds } from './setup/run.mjs';
import { BUILD } from './steps.mjs';

function chosenTargets(words) {
  const names = Object.keys(TARGETS);
  const stray = words.find((word) => !names.some((name) => name.includes(word)));
  if (stray) fail(`"${stray}" matches none of the targets: ${names.join(', ')}.`);
  return names.filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
}

function run(name) {
  console.log(`\n${name}`);
  let target;
  try {
    target = TARGETS[name]();
  } catch (error) {
    console.error(error.message);
    return { name, failed: ['could not be installed'] };
  }
  return { name, ...target, ...runSuite(target) };
}

const names = chosenTargets(process.argv.slice(2));
if (process.platform !== 'linux') fail('The compatibility suite runs on Linux only.');
ensureProject();
ensureProgram('tmux');
if (!succeeds('node', BUILD)) fail('The build failed; see above.');

const results = names.map(run);
console.log(`\n${table(results)}`);
process.exitCode = results.some(({ failed }) => failed.length > 0) ? 1 : 0;
