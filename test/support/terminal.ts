import fs from 'node:fs';
import path from 'node:path';
import { shellQuote } from './home';
import { BRIDGE } from './paths';
import { Pi } from './pi';
import type { Sandbox } from './sandbox';

/** Runs a shell line in a terminal of its own, in the sandbox's project. */
export function inTerminal(sandbox: Sandbox, line: string): Pi {
  const dir = fs.mkdtempSync(path.join(sandbox.root, 'tmux-'));
  const { project: cwd, env } = sandbox;
  const terminal = new Pi({ dir, command: ['sh', '-c', line], cwd, env, columns: 120, rows: 40 });
  sandbox.onDispose(() => terminal.stop());
  return terminal;
}

/** pi as a job of an interactive shell, so that Ctrl+Z and fg work. The pid is the shell's. */
export async function startInShell(sandbox: Sandbox): Promise<Pi> {
  const shell = inTerminal(sandbox, 'exec bash -i');
  await shell.waitFor('$');
  shell.type(`pi -e ${shellQuote(BRIDGE)}\n`);
  await shell.waitFor('m1', 45_000);
  return shell;
}
