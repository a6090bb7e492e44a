import { type ContextEvent, VERSION } from '@mariozechner/pi-coding-agent';
import type { TerminalMode } from '../internals/terminal-mode';
import type { Host } from '../lifecycle/host';

type AgentMessage = ContextEvent['messages'][number];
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
  if (!VERSION.startsWith('0.')) return;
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

/**
 * Lets pi show only the `typed` blocks in the transcript that it redraws and in its up-arrow history. It would
 * print the others raw, escape sequences included, and recall them with their tabs turned into spaces.
 */
export function hideFromTranscript(host: Host, typed: (blocks: Block[]) => Block[]): void {
  let wrapped: TerminalMode | undefined;
  host.onPi('session_start', () => {
    const { terminal } = host;
    const textOf = terminal.getUserMessageText?.bind(terminal);
    if (wrapped === terminal || !textOf) return;
    wrapped = terminal;
    terminal.getUserMessageText = (message) => textOf(rewritten(message as AgentMessage, typed) ?? message);
  });
}
