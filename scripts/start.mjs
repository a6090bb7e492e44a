import { spawn } from 'node:child_process';
import { ensureEditor, ensureProject } from './setup/index.mjs';
import { fail, root, succeeds } from './setup/run.mjs';
import { findDesktopCode } from './setup/tools.mjs';
import { BUILD, PACKAGE } from './steps.mjs';

const args = process.argv.slice(2);

ensureProject();
if (args.includes('--browser') || !findDesktopCode()) ensureEditor();
if (!args.includes('--no-build')) {
  console.log('Building');
  const quiet = { stdio: ['ignore', 'ignore', 'inherit'] };
  if (!succeeds('node', BUILD, quiet) || !succeeds('node', PACKAGE, quiet)) fail('The build failed; see above.');
}

const demo = spawn('node', ['--require', 'tsx/cjs', 'scripts/demo/main.ts', ...args], { cwd: root, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => demo.kill(signal));
demo.on('exit', (code) => process.exit(code ?? 1));
