import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onExit } from '../support/cleanup';
import { runProgram } from '../support/inject';
import type { Sandbox } from '../support/sandbox';
import { target } from './target';

/** A path as pi sees it. Wine shows the whole file system as drive Z. */
export const piPath = (file: string) => (target.wine ? `Z:${file.replaceAll('/', '\\')}` : file);

export function windowsNode(script: string): string[] {
  const preload = piPath(path.join(__dirname, 'wine-preload.cjs'));
  return ['wine', target.wine!.node, '--no-deprecation', '--require', preload, piPath(script)];
}

/** Makes the sandbox the home of Windows programs, and ends them with it. */
export function prepareForWine(sandbox: Sandbox): void {
  const { home, env } = sandbox;
  Object.assign(env, target.wine!.env, { SANDBOX_HOME: piPath(home), SANDBOX_TEMP: piPath(env.TMPDIR) });
  // These hold Linux paths.
  for (const name of ['NODE_COMPILE_CACHE', 'SHELL']) delete env[name];
  const end = () => {
    for (const flag of ['--kill', '--wait']) spawnSync('wineserver', [flag], { env });
    // The sandbox would take the Windows process id in a record for a Linux one.
    fs.rmSync(sandbox.path('~/.pi/palette/instances'), { recursive: true, force: true });
  };
  const forget = onExit(end);
  sandbox.onDispose(() => (forget(), end()));
}

/** Node under Wine cannot use a Linux pipe, so its output goes through files. */
export async function runUnderWine(sandbox: Sandbox, script: string, args: string[]) {
  const dir = fs.mkdtempSync(path.join(sandbox.root, 'wine-'));
  const redirect = ': >"$0/in"; exec "$@" <"$0/in" >"$0/out" 2>"$0/err"';
  const { code } = await runProgram(sandbox, ['sh', '-c', redirect, dir, ...windowsNode(script), ...args]);
  return { code, stdout: sandbox.read(path.join(dir, 'out')), stderr: sandbox.read(path.join(dir, 'err')) };
}
