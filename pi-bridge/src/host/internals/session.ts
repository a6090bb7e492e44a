import type { AgentSession, ExtensionCommandContext, SessionStats } from '@earendil-works/pi-coding-agent';
import type { Host } from '../lifecycle/host';

// What the SDK's session adds to the extension API.

/** Events that arrive for every streamed chunk, and change nothing that we show. */
const CHUNK_EVENTS = new Set(['message_update', 'tool_execution_update', 'bash_execution_update']);

/** Extensions hear of no change to the queue, of no retry, and on older pis of no end to a compaction. */
export function reportSessionChanges(host: Host): void {
  let unsubscribe: (() => void) | undefined;
  host.onPi('session_start', () => {
    unsubscribe = host.internals.get('session')?.session.subscribe(({ type }) => {
      if (!CHUNK_EVENTS.has(type)) host.changed();
    });
  });
  host.onPi('session_shutdown', () => unsubscribe?.());
}

/** pi reports idle while extensions handle the end of a run, but puts off any prompt until they have finished. */
export function isSettling({ internals }: Host): boolean {
  const session = internals.get('settling')?.session as { _isEmittingAgentSettled: boolean } | undefined;
  return session?._isEmittingAgentSettled === true;
}

/** Older pis report idle while they compact or retry, so these flags are read too. */
export function sessionFlags({ internals }: Host): Pick<AgentSession, 'isCompacting' | 'isRetrying'> | undefined {
  return internals.get('session')?.session;
}

/** pi calls itself idle while it runs a `!` command, and while it checks credentials for a prompt. */
export function hasUnreportedWork({ internals }: Host): boolean {
  const preflight = internals.get('preflight')?.session as { _promptPreflightCount: number } | undefined;
  return Boolean(preflight?._promptPreflightCount) || internals.get('session')?.session.isBashRunning === true;
}

/** Ends a compaction or a branch summary. The public call also empties pi's queue, and on 0.73 ends neither. */
export function abortSummaries(host: Host): void {
  const session = host.internals.get('session')?.session;
  session?.abortCompaction();
  session?.abortBranchSummary();
  if (!session && host.isLive) host.ctx.abort();
}

export function seesShellCommands({ internals }: Host): boolean {
  return internals.get('session') !== undefined;
}

export function abortShellCommand({ internals }: Host): void {
  internals.get('session')?.session.abortBash();
}

/** Unlike `sendUserMessage`, this settles: when the message is queued or refused, or when its run has ended. */
export function promptSession(
  { internals }: Host,
  ...args: Parameters<AgentSession['prompt']>
): Promise<void> | undefined {
  return internals.get('session')?.session.prompt(...args);
}

export function commandContextOnOldPi({ internals }: Host): ExtensionCommandContext {
  return internals.need('commandContext').session.extensionRunner.createCommandContext();
}

export function scopedModelsOnOldPi({ internals }: Host): AgentSession['scopedModels'] {
  return internals.get('commandContext')?.session.scopedModels ?? [];
}

export function sessionStats({ internals }: Host): SessionStats {
  return internals.need('report').session.getSessionStats();
}

/** Overwrites `file`. HTML holds every branch; JSONL holds the current one. */
export async function exportSession({ internals }: Host, file: string): Promise<void> {
  const { session } = internals.need('report');
  if (/\.jsonl$/i.test(file)) session.exportToJsonl(file);
  else await session.exportToHtml(file);
}
