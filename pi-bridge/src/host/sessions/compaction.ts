import { messageOf } from '../../../../common/src/protocol/errors';
import type { Host } from '../lifecycle/host';

/** 0.73 would ask the model to summarise nothing. */
export function assertCompactable(host: Host): void {
  if (!host.session.messages.some(({ role }) => role === 'assistant' || role === 'compactionSummary')) {
    throw new Error('Nothing to compact: this session has no conversation yet.');
  }
}

/** pi must be idle. Resolves with the size of the context before. */
export async function compact(host: Host, instructions: string | undefined, cancelled: AbortSignal): Promise<number> {
  const { session } = host;
  const abort = (): void => {
    session.abortCompaction();
  };
  cancelled.addEventListener('abort', abort);
  try {
    return (await session.compact(instructions)).tokensBefore;
  } catch (error) {
    cancelled.throwIfAborted();
    throw new Error(`Compaction did not finish: ${messageOf(error)}`, { cause: error });
  } finally {
    cancelled.removeEventListener('abort', abort);
    host.changed();
  }
}
