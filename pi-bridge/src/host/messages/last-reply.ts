import { oneLine, textBlocks } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';
import { endingOf, type Reply } from '../lifecycle/run-tracker';

/** The latest answer that has text. `caveat` says so when the last turn gave none, or gave only part of one. */
export function lastReply(host: Host): { text: string; caveat?: string } | undefined {
  const messages = host.ctx.sessionManager
    .getBranch()
    .flatMap((entry) => (entry.type === 'message' ? [entry.message] : []));
  const replies = messages.filter((message) => message.role === 'assistant');
  const textOf = ({ content }: Reply): string => textBlocks(content).join('');
  const reply = replies.findLast((candidate) => textOf(candidate).trim());
  const last = replies.at(-1);
  if (!reply || !last) return undefined;

  const { ended, problem = 'no reason given' } = endingOf(last);
  const failure = {
    failed: `failed (${oneLine(problem)})`,
    stopped: 'was stopped',
    finished: last.stopReason === 'length' ? 'reached the length limit' : undefined,
  }[ended];
  const isEarlier = messages.indexOf(reply) < messages.findLastIndex(({ role }) => role === 'user');
  if (isEarlier)
    return { text: textOf(reply), caveat: `This is an earlier answer: the last turn ${failure ?? 'has given none'}.` };
  return { text: textOf(reply), caveat: failure && `This answer is incomplete: the turn ${failure}.` };
}
