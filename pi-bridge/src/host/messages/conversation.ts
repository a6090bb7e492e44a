import type { SessionEntry } from '@earendil-works/pi-coding-agent';
import { ATTACHMENT_OPENING } from '../../../../common/src/protocol/attachment';
import { type MessageContent, textBlocks } from '../../../../common/src/protocol/text';
import { parseSkillBlock } from '../../pi/agent';
import type { Host } from '../lifecycle/host';

/** A place in the conversation that one can go back to. */
export interface Point {
  id: string;
  speaker: 'user' | 'assistant' | 'summary';
  /** For the user, what was typed: markers and `/skill:name`, not what they expanded to. */
  text: string;
  time: number;
  /** Given in pi's own tree. */
  label?: string;
}

function asTyped(content: MessageContent): string {
  const text = textBlocks(content)
    .filter((block, at) => at === 0 || !block.startsWith(ATTACHMENT_OPENING))
    .join('');
  const skill = parseSkillBlock(text);
  return skill ? `/skill:${skill.name} ${skill.userMessage ?? ''}`.trim() : text;
}

function speechIn(entry: SessionEntry): Pick<Point, 'speaker' | 'text'> | undefined {
  if (entry.type === 'compaction' || entry.type === 'branch_summary')
    return { speaker: 'summary', text: entry.summary };
  if (entry.type !== 'message') return undefined;
  const { message } = entry;
  if (message.role === 'user') return { speaker: 'user', text: asTyped(message.content) };
  return message.role === 'assistant'
    ? { speaker: 'assistant', text: textBlocks(message.content).join('') }
    : undefined;
}

/**
 * The live session's branches, each from its end backwards. The current one comes first and is whole, even if it
 * is empty. The others follow, newest first, each down to where it leaves an earlier one.
 */
export function conversationBranches(host: Host): Point[][] {
  const { sessionManager } = host.ctx;
  const entries = sessionManager.getEntries();
  const unseen = new Map(entries.map((entry) => [entry.id, entry]));
  const branchTo = (end: string | null): Point[] => {
    const points: Point[] = [];
    for (let entry = unseen.get(end ?? ''); entry; entry = unseen.get(entry.parentId ?? '')) {
      const { id, timestamp } = entry;
      unseen.delete(id);
      const speech = speechIn(entry);
      if (speech?.text.trim())
        points.push({ ...speech, id, time: Date.parse(timestamp), label: sessionManager.getLabel(id) });
    }
    return points;
  };
  const current = branchTo(sessionManager.getLeafId());
  const others = entries.toReversed().map(({ id }) => branchTo(id));
  return [current, ...others.filter((points) => points.length > 0)];
}
