import type { Host } from './host';

export interface RunEnding {
  ended: 'finished' | 'failed' | 'stopped';
  /** Why it failed. */
  problem?: string;
}

const ENDINGS: Record<string, RunEnding['ended'] | undefined> = { aborted: 'stopped', error: 'failed' };

/**
 * Calls `started` when pi sets to work, and the function it returns when pi rests again. Retries, compactions
 * and queued messages on the way belong to the same run, although pi announces a start and an end for each.
 */
export function onRun(host: Host, started: (prompt: string, cwd: string) => (ending: RunEnding) => void): void {
  let prompt = '';
  let ending: RunEnding = { ended: 'stopped' };
  let ended: ((ending: RunEnding) => void) | undefined;
  const end = (): void => {
    ended?.(ending);
    ended = undefined;
  };

  host.onPi('before_agent_start', (event) => {
    end();
    prompt = 'prompt' in event ? event.prompt : '';
  });
  host.onPi('agent_start', (_event, ctx) => {
    ended ??= started(prompt, ctx.cwd);
    prompt = '';
    ending = { ended: 'stopped' };
  });
  host.onPi('agent_end', ({ messages }, ctx) => {
    const answer = messages.findLast((message) => message.role === 'assistant');
    const how = ctx.signal?.aborted ? 'stopped' : (ENDINGS[answer?.stopReason ?? 'aborted'] ?? 'finished');
    ending = { ended: how, problem: how === 'failed' ? answer?.errorMessage : undefined };
  });
  host.onPi('session_shutdown', end);
  host.on('change', () => {
    if (!ended || !host.isLive) return;
    const session = host.sessionIfReachable;
    if (host.ctx.isIdle() && !session?.isRetrying && !session?.isCompacting) end();
  });
}
