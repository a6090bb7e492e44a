import { spawn } from 'node:child_process';
import { fail, root, succeeds } from './setup/run.mjs';

// The commands that start, test, bench and package share, as arguments to `node`.
export const BUILD = ['esbuild.mjs'];

export const VSCE_PACKAGE = [
  'node_modules/@vscode/vsce/vsce',
  'package',
  '--no-dependencies',
  '--allow-missing-repository',
  '--no-rewrite-relative-links',
];

export const PACKAGE = [...VSCE_PACKAGE, '--out', 'dist/pi-palette.vsix'];

export function buildQuietly() {
  console.error('Building');
  const quiet = { stdio: ['ignore', 'ignore', 'inherit'] };
  if (!succeeds('node', BUILD, quiet) || !succeeds('node', PACKAGE, quiet)) fail('The build failed; see above.');
}

/** Hands over to a TypeScript file, which gets our signals and gives the exit status. */
export function runScript(file, args) {
  const script = spawn('node', ['--require', 'tsx/cjs', file, ...args], { cwd: root, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => script.kill(signal));
  script.on('exit', (code) => process.exit(code ?? 1));
}
