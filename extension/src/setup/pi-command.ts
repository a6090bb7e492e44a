import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { text } from 'node:stream/consumers';
import * as vscode from 'vscode';
import { INSTALL_PI } from '../../../common/src/client/installation';
import { commandLine, shellKind } from './shell';

const TIMEOUT_MS = 60_000;
/** Of POSIX shells and fish, and of cmd. */
const NOT_FOUND_CODES = [127, 9009];

export class PiNotFound extends Error {
  constructor() {
    super(`pi was not found: install it with "${INSTALL_PI}", or set piPalette.piPath.`);
  }
}

/** The line that runs pi in the user's shell, which is what knows about nvm, aliases and `.cmd` shims. */
export function piCommandLine(args: string[]): string {
  // The setting's scope is the machine, so a workspace cannot name the program.
  const configured = vscode.workspace.getConfiguration('piPalette').get<string>('piPath')?.trim() ?? '';
  const program = configured.replace(/^~(?=[/\\])/, () => homedir()) || 'pi';
  return commandLine(shellKind(vscode.env.shell), program, args);
}

/** Runs pi's command line as a terminal would, so with the same PATH and `PI_CODING_AGENT_DIR`. */
export async function runPi(args: string[]): Promise<string> {
  const { shell } = vscode.env;
  const kind = shellKind(shell);
  const line = piCommandLine(args);
  const shellArgs = { cmd: ['/d', '/s', '/c', `"${line}"`], powershell: ['-Command', line] }[kind as string] ?? [
    '-i',
    '-c',
    line,
  ];
  const child = spawn(shell, shellArgs, {
    cwd: homedir(),
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIMEOUT_MS,
    // An interactive shell ignores SIGTERM, and would take over the terminal that VS Code was started from.
    killSignal: 'SIGKILL',
    detached: process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments: kind === 'cmd',
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  // 0.73 prints its version to stderr.
  if (child.exitCode === 0) return stdout + stderr;
  if (NOT_FOUND_CODES.includes(child.exitCode ?? 0) || stderr.includes('CommandNotFoundException'))
    throw new PiNotFound();
  const cause = `${stdout}\n${stderr}`.split('\n').findLast((output) => !['', 'exit'].includes(output.trim()));
  throw new Error(`"${line}" failed: ${cause ?? 'it gave no reason'}`);
}
