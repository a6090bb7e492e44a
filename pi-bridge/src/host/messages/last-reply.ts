import type { SessionStats } from '@mariozechner/pi-coding-agent';
import { oneLine } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';

export function sessionStats(host: Host): SessionStats {
  return host.session.getSessionStats();
}

/** The latest answer that has text. `caveat` says so when the last turn gave none, or gave only part of one. */
export function lastReply(host: Host): { text: string; caveat?: string } | undefined {
  const messages = host.ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === 'message' ? [entry.message] : []));
  const replies = messages.filter((message) => message.role === 'assistant');
  const textOf = ({ content }: (typeof replies)[number]): string =>
    content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
  const reply = replies.findLast((candidate) => textOf(candidate).trim());
  const last = replies.at(-1);
  if (!reply || !last) return undefined;

  const failure = {
    error: `failed (${oneLine(last.errorMessage ?? 'no reason given')})`,
    aborted: 'was stopped',
    length: 'reached the length limit',
  }[last.stopReason as string];
  const isEarlier = messages.indexOf(reply) < messages.findLastIndex(({ role }) => role === 'user');
  if (isEarlier)
    return { text: textOf(reply), caveat: `This is an earlier answer: the last turn ${failure ?? 'has given none'}.` };
  return { text: textOf(reply), caveat: failure && `This answer is incomplete: the turn ${failure}.` };
}

/** Overwrites `file`. HTML holds every branch; JSONL holds the current one. */
export async function exportSession(host: Host, file: string): Promise<void> {
  if (/\.jsonl$/i.test(file)) host.session.exportToJsonl(file);
  else await host.session.exportToHtml(file);
}
