import { getAgentDir } from '@mariozechner/pi-coding-agent';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { oneLine, printable } from '../../../../common/src/protocol/text';

const TIMEOUT_MINUTES = 10;
const CAUSES_REPORTED = 3;

/** The arguments that make `process.execPath` be pi. The Bun binary needs none: its script lies inside it. */
function piScript(): string[] {
  return process.argv.slice(1, 2).filter((script) => !/\$bunfs|~BUN/.test(script));
}

/** The last few statements in what pi printed, as one line. An indented line belongs to the one above it. */
function ending(output: string, count: number): string {
  return oneLine(
    printable(output)
      .trim()
      .split(/\n+(?=\S)/)
      .slice(-count)
      .join(' '),
    600,
  );
}

/** Runs the command line of this very pi, away from its terminal. Resolves with its closing words. */
export async function runPiCli(args: string[], cwd: string, cancelled: AbortSignal): Promise<string> {
  const hasGroups = process.platform !== 'win32';
  const child = spawn(process.execPath, [...piScript(), ...args], {
    cwd,
    env: { ...process.env, PI_CODING_AGENT_DIR: path.resolve(getAgentDir()), GIT_TERMINAL_PROMPT: '0' },
    stdio: ['ignore', 'pipe', 'pipe'],
    // Without a terminal, git and ssh cannot ask for a password over pi's screen.
    detached: hasGroups,
    windowsHide: true,
  });
  const end = (): void => {
    try {
      // The whole group, so that npm and git end too.
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid);
    } catch {
      // It has just ended.
    }
  };
  const timeout = AbortSignal.timeout(TIMEOUT_MINUTES * 60_000);
  for (const signal of [cancelled, timeout]) signal.addEventListener('abort', end);
  try {
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    if (child.exitCode === 0) return ending(stdout, 1);
    cancelled.throwIfAborted();
    const cause = timeout.aborted
      ? `it took over ${TIMEOUT_MINUTES} minutes.`
      : ending(stderr || stdout, CAUSES_REPORTED);
    throw new Error(`"pi ${args[0] ?? ''}" failed: ${cause}`);
  } finally {
    for (const signal of [cancelled, timeout]) signal.removeEventListener('abort', end);
  }
}
