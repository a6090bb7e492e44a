import type { SessionEntry } from '@earendil-works/pi-coding-agent';
import type { Host } from '../lifecycle/host';

const CONVERSATION_ENTRIES = ['message', 'custom_message', 'compaction', 'branch_summary', 'context_edit'];

/** Nothing has been said in the session, and it is no copy of another. */
export function isSessionFresh({ ctx: { sessionManager } }: Host): boolean {
  const hasParent = sessionManager.getHeader()?.parentSession !== undefined;
  return !hasParent && !sessionManager.getEntries().some(({ type }) => CONVERSATION_ENTRIES.includes(type));
}

function dataOf(customType: string, entries: SessionEntry[]): unknown[] {
  return entries.flatMap((entry) => (entry.type === 'custom' && entry.customType === customType ? [entry.data] : []));
}

/** The data of the custom entries of one type, from every branch, oldest first. */
export function storedInSession(host: Host, customType: string): unknown[] {
  return dataOf(customType, host.ctx.sessionManager.getEntries());
}

/** What `storedInSession` gave when the model last answered on this branch. */
export function storedAtLastReply({ ctx: { sessionManager } }: Host, customType: string): unknown[] {
  const branch = sessionManager.getBranch();
  const reply = branch.findLast((entry) => entry.type === 'message' && entry.message.role === 'assistant');
  const entries = sessionManager.getEntries();
  return dataOf(customType, entries.slice(0, entries.findIndex(({ id }) => id === reply?.id) + 1));
}

export function storeInSession(host: Host, customType: string, data: unknown): void {
  host.pi.appendEntry(customType, data);
}
