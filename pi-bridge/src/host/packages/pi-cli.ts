import path from 'node:path';
import { runProgram } from '../../../../common/src/client/run-program';
import { messageOf } from '../../../../common/src/protocol/errors';
import { oneLine, printable } from '../../../../common/src/protocol/text';
import { getAgentDir } from '../../pi/agent';

const TIMEOUT_MS = 600_000;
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
  const env = { ...process.env, PI_CODING_AGENT_DIR: path.resolve(getAgentDir()), GIT_TERMINAL_PROMPT: '0' };
  const options = { cwd, env, signal: cancelled, timeoutMs: TIMEOUT_MS };
  try {
    const { code, stdout, stderr } = await runProgram(process.execPath, [...piScript(), ...args], options);
    if (code === 0) return ending(stdout.toString(), 1);
    throw new Error(ending(stderr.toString() || stdout.toString(), CAUSES_REPORTED));
  } catch (error) {
    cancelled.throwIfAborted();
    throw new Error(`"pi ${args[0] ?? ''}" failed: ${messageOf(error)}`, { cause: error });
  }
}
