import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type * as vscode from 'vscode';
import { paletteDir, tildePath } from '../../../common/src/storage/paths';
import { makePrivateFolder } from '../../../common/src/storage/private-folder';
import { replaceFile } from '../../../common/src/storage/text-file';
import type { BridgeCopy } from './bridge-copy';
import { commandLine } from './shell';

/** They run the CLI on the editor's own Node, so it works whichever Node the terminal has, or none. */
function launchers(cli: string): Record<string, string> {
  const runtime = process.execPath;
  const posix = [
    '#!/bin/sh',
    `runtime=${commandLine('posix', runtime, [])}`,
    '[ -x "$runtime" ] || runtime=node',
    // Git Bash would turn /compact into a path.
    ...(process.platform === 'win32' ? ["export MSYS2_ARG_CONV_EXCL='*'"] : []),
    `ELECTRON_RUN_AS_NODE=1 exec "$runtime" ${commandLine('posix', cli, [])} "$@"`,
  ];
  // cmd reads the file in an old code page, which may not hold the letters of the user's name.
  const quoted = [runtime, cli]
    .map((file) => `"${tildePath(file).replaceAll('%', '%%').replace(/^~/, '%USERPROFILE%')}"`)
    .join(' ');
  const cmd = ['@echo off', 'setlocal', 'set ELECTRON_RUN_AS_NODE=1', `${quoted} %*`];
  return {
    'pi-inject': `${posix.join('\n')}\n`,
    ...(process.platform === 'win32' && { 'pi-inject.cmd': `${cmd.join('\r\n')}\r\n` }),
  };
}

/** Brings the bridge's copy up to date, and puts its `pi-inject` on the PATH of integrated terminals. */
export async function putCliOnPath(variables: vscode.EnvironmentVariableCollection, bridge: BridgeCopy): Promise<void> {
  const folder = paletteDir('bin');
  variables.description = 'Puts pi-inject on the PATH';
  // Again in the shell integration, because a login shell's start-up files can set PATH afresh.
  // Not on Windows, where Git Bash has by then rewritten PATH with other separators.
  const applyAtShellIntegration = process.platform !== 'win32';
  variables.prepend('PATH', folder + path.delimiter, { applyAtProcessCreation: true, applyAtShellIntegration });

  const cli = path.join(await bridge.update(), 'pi-inject.cjs');
  makePrivateFolder(folder);
  for (const [name, script] of Object.entries(launchers(cli))) {
    const file = path.join(folder, name);
    const current = await readFile(file, 'utf8').catch(() => undefined);
    if (current !== script) replaceFile(file, script, { mode: 0o700 });
  }
}
