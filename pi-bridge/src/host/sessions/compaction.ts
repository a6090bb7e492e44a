import type { SessionEntry } from '@earendil-works/pi-coding-agent';
import { messageOf } from '../../../../common/src/protocol/errors';
import { abortSummaries } from '../internals/session';
import type { Host } from '../lifecycle/host';

/** 0.73 would ask the model to summarise nothing. */
export function assertCompactable(host: Host): void {
  const isSpeech = (entry: SessionEntry): boolean =>
    entry.type === 'compaction' || (entry.type === 'message' && entry.message.role === 'assistant');
  if (!host.ctx.sessionManager.getBranch().some(isSpeech)) {
    throw new Error('Nothing to compact: this session has no conversation yet.');
  }
}

/** pi must be idle. Resolves with the size of the context before. */
export async function compact(host: Host, instructions: string | undefined, cancelled: AbortSignal): Promise<number> {
  const abort = (): void => abortSummaries(host);
  cancelled.addEventListener('abort', abort);
  try {
    return await new Promise<number>((resolve, onError) => {
      host.ctx.compact({ customInstructions: instructions, onComplete: (done) => resolve(done.tokensBefore), onError });
    });
  } catch (error) {
    cancelled.throwIfAborted();
    throw new Error(`Compaction did not finish: ${messageOf(error)}`, { cause: error });
  } finally {
    cancelled.removeEventListener('abort', abort);
    host.changed();
  }
}
