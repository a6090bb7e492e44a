import type { ContextEvent } from '@earendil-works/pi-coding-agent';
import { piIsBefore } from '../../pi/agent';
import type { Host } from '../lifecycle/host';

export type AgentMessage = ContextEvent['messages'][number];
type Blocks = Exclude<Extract<AgentMessage, { role: 'user' }>['content'], string>;
export type Block = Blocks[number];

/** `sentAt` tells one message from another with the same words. */
type Rewrite = (blocks: Block[], sentAt: number) => Block[] | undefined;

function blocksOf(message: AgentMessage): Block[] {
  if (message.role !== 'user') return [];
  return typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content;
}

export function rewritten(message: AgentMessage, rewrite: Rewrite): AgentMessage | undefined {
  if (message.role !== 'user') return undefined;
  const content = rewrite(blocksOf(message), message.timestamp);
  return content && { ...message, content };
}

/**
 * Lets `rewrite` change each user message as pi stores it: after templates have split their arguments, and past
 * the point where Esc would put it back in the editor. It returns undefined for no change, and must be idempotent.
 */
export function rewriteUserMessages(host: Host, rewrite: Rewrite): void {
  host.onPi('message_end', (event) => {
    const message = rewritten(event.message, rewrite);
    return message && { message };
  });
  if (!piIsBefore('1.0.0')) return;
  // 0.73 builds the turn's request before it has handled message_end.
  host.onPi('context', ({ messages }) => {
    const answered = messages.findLastIndex(({ role }) => role === 'assistant');
    return { messages: messages.map((message, at) => (at > answered && rewritten(message, rewrite)) || message) };
  });
}

/** The blocks of each user message in the live session, on all its branches. */
export function storedUserMessages(host: Host): Block[][] {
  return host.ctx.sessionManager.getEntries().flatMap((entry) => {
    const blocks = entry.type === 'message' ? blocksOf(entry.message) : [];
    return blocks.length > 0 ? [blocks] : [];
  });
}

/** The first pi whose extension API runs commands, skills and templates. */
export const COMMANDS_BY_API = '0.84.2';

/** Has pi run a `/command`, skill or template. An older pi would send the line to the model as it stands. */
export function submitAsCommand(host: Host, line: string, deliverAs?: 'steer' | 'followUp'): void {
  if (piIsBefore(COMMANDS_BY_API)) throw new Error('This version of pi does not let Pi Palette run that. Update pi.');
  host.pi.sendUserMessage(line, { deliverAs, expandPromptTemplates: true });
}
