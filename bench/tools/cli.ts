import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { BRIDGE, type Sandbox } from '../../test/support';
import { NODE } from '../../test/support/paths';

/** From the start of a Node process to its end. It gets no compile cache, since a user's shell sets none. */
export async function timeNode(sandbox: Sandbox, args: string[], input = ''): Promise<number> {
  const start = performance.now();
  const child = spawn(NODE, args, { cwd: sandbox.project, env: { ...sandbox.env, NODE_COMPILE_CACHE: undefined } });
  child.stdin.end(input);
  const [, problem, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (code !== 0) throw new Error(`node ${args.join(' ')} failed: ${problem}`);
  return performance.now() - start;
}

export function timeCli(sandbox: Sandbox, args: string[], input?: string): Promise<number> {
  return timeNode(sandbox, [path.join(BRIDGE, 'pi-inject.cjs'), ...args], input);
}
