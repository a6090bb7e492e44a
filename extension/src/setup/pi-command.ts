import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { INSTALL_PI } from '../../../common/src/client/installation';
import { runProgram } from '../../../common/src/client/run-program';
import { messageOf } from '../../../common/src/protocol/errors';
import { commandLine, shellFor } from './shell';

const TIMEOUT_MS = 60_000;
/** Of POSIX shells and fish, and of cmd. */
const NOT_FOUND_CODES = [127, 9009];

export class PiNotFound extends Error {
  constructor() {
    const inWsl = /wsl\.exe$/i.test(vscode.env.shell) ? ' For a pi inside WSL, reopen this folder in WSL.' : '';
    super(`pi was not found: install it with "${INSTALL_PI}", or set piPalette.piPath.${inWsl}`);
  }
}

/** The line that runs pi in the user's shell, which is what knows about nvm, aliases and `.cmd` shims. */
export function piCommandLine(args: string[]): string {
  // The setting's scope is the machine, so a workspace cannot name the program.
  const configured = vscode.workspace.getConfiguration('piPalette').get<string>('piPath')?.trim() ?? '';
  const program = configured.replace(/^~(?=[/\\])/, () => homedir()) || 'pi';
  return commandLine(shellFor(vscode.env.shell).kind, program, args);
}

/** Runs pi's command line as a terminal would, so with the same PATH and `PI_CODING_AGENT_DIR`. */
export async function runPi(args: string[]): Promise<string> {
  const { path: shell, kind } = shellFor(vscode.env.shell);
  const line = piCommandLine(args);
  const shellArgs = { cmd: ['/d', '/s', '/c', `"${line}"`], powershell: ['-Command', line] }[kind as string] ?? [
    '-i',
    '-c',
    line,
  ];
  const result = await runProgram(shell, shellArgs, {
    timeoutMs: TIMEOUT_MS,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
    windowsVerbatimArguments: kind === 'cmd',
  }).catch((error: unknown) => Promise.reject(new Error(`"${line}" failed: ${messageOf(error)}`)));
  const [stdout, stderr] = [result.stdout.toString(), result.stderr.toString()];
  // 0.73 prints its version to stderr.
  if (result.code === 0) return stdout + stderr;
  if (NOT_FOUND_CODES.includes(result.code ?? 0) || stderr.includes('CommandNotFoundException')) throw new PiNotFound();
  const cause = `${stdout}\n${stderr}`.split('\n').findLast((output) => !['', 'exit'].includes(output.trim()));
  throw new Error(`"${line}" failed: ${cause ?? 'it gave no reason'}`);
}
