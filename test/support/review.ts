import { execFileSync } from 'node:child_process';
import type { Client } from './client';
import type { Pi } from './pi';
import type { Sandbox } from './sandbox';

export interface Call {
  name: string;
  arguments: object;
}

export const edit = (path: string, oldText: string, newText: string): Call => ({
  name: 'edit',
  arguments: { path, edits: [{ oldText, newText }] },
});
export const write = (path: string, content: string): Call => ({ name: 'write', arguments: { path, content } });
export const bash = (command: string): Call => ({ name: 'bash', arguments: { command } });

export function git(sandbox: Sandbox, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  return execFileSync('git', [...identity, ...args], {
    cwd: sandbox.project,
    env: sandbox.env,
    stdio: 'pipe',
  }).toString();
}

/**
 * Starts a run in which the model answers with each list of calls in turn. A real model takes longer to
 * answer than git takes to look at the project, so the scripted one is held for that long.
 */
export async function startRun(
  { sandbox, client }: { sandbox: Sandbox; pi?: Pi; client: Client },
  prompt: string,
  ...[first, ...rest]: Call[][]
): Promise<void> {
  const held = sandbox.model.hold({ toolCalls: first });
  sandbox.model.next(...rest.map((toolCalls) => ({ toolCalls })));
  await client.run('send', { text: prompt });
  await held.started();
  await client.waitForState({ activity: 'working' });
  await client.page('changes');
  held.release();
}

/** What the model was told about its tool calls. */
export function toolResults(sandbox: Sandbox): string[] {
  const { messages } = sandbox.model.requests.at(-1)!.body;
  return messages.filter(({ role }: any) => role === 'tool').map(({ content }: any) => content);
}
