import { AgentSession, SessionManager } from '@mariozechner/pi-coding-agent';
import type { Host } from '../lifecycle/host';
import { type Block, rewritten, storedUserMessages } from '../messages/user-messages';
import { wrapMethod } from './wrap-method';

function textOf(blocks: Block[]): string {
  return blocks.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

/**
 * pi's /fork and /tree join all the blocks of a stored message, and put that raw in their lists and in the editor.
 * This leaves them only the `typed` blocks.
 * Returns a function that gives the whole message recalled last, which a fork leaves behind.
 */
export function hideFromRecall(host: Host, typed: (blocks: Block[]) => Block[]): () => Block[] {
  let recalled: Block[] = [];
  const byText = (): Map<unknown, Block[]> => {
    const messages = host.isLive ? storedUserMessages(host) : [];
    return new Map(messages.flatMap((blocks) => (blocks.length > 1 ? [[textOf(blocks), blocks]] : [])));
  };
  const trimming = (field: string) => async (proceed: () => unknown) => {
    const messages = byText();
    const result = (await proceed()) as Record<string, unknown> | undefined;
    const blocks = messages.get(result?.[field]);
    return blocks ? { ...result, [field]: textOf(typed((recalled = blocks))) } : result;
  };
  const trimList = (proceed: () => unknown): unknown => {
    const messages = byText();
    return (proceed() as { text: string }[]).map((row) => {
      const blocks = messages.get(row.text);
      return blocks ? { ...row, text: textOf(typed(blocks)) } : row;
    });
  };

  const trimTree = (proceed: () => unknown): unknown => {
    const roots = proceed() as ReturnType<SessionManager['getTree']>;
    const nodes = [...roots];
    for (const node of nodes) {
      const { entry } = node;
      if (entry.type === 'message')
        node.entry = { ...entry, message: rewritten(entry.message, typed) ?? entry.message };
      nodes.push(...node.children);
    }
    return roots;
  };

  let isWrapped = false;
  host.onPi('session_start', () => {
    if (isWrapped) return;
    isWrapped = true;
    wrapMethod((host.terminal as { runtimeHost?: object }).runtimeHost ?? {}, 'fork', trimming('selectedText'));
    wrapMethod(AgentSession.prototype, 'navigateTree', trimming('editorText'));
    wrapMethod(AgentSession.prototype, 'getUserMessagesForForking', trimList);
    wrapMethod(host.terminal, 'showTreeSelector', (show) => {
      const unwrap = wrapMethod(SessionManager.prototype, 'getTree', trimTree);
      try {
        return show();
      } finally {
        unwrap();
      }
    });
  });
  return () => recalled;
}
