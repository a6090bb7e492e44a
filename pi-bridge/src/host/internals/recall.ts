import { textBlocks } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';
import { type AgentMessage, type Block, rewritten, storedUserMessages } from '../messages/user-messages';
import type { PiObjects } from './objects';
import { wrapMethod } from './wrap-method';

function textOf(blocks: Block[]): string {
  return textBlocks(blocks).join('');
}

/**
 * pi joins all the blocks of a stored message for its transcript, its up-arrow history, /fork and /tree. It would print
 * them raw, escape sequences included, and recall them with tabs turned into spaces. This leaves it the `typed` blocks.
 * Returns a function that gives the whole message recalled last, which a fork leaves behind.
 */
export function showOnlyTyped(host: Host, typed: (blocks: Block[]) => Block[]): () => Block[] {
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
    const roots = proceed() as ReturnType<PiObjects['session']['sessionManager']['getTree']>;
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
    const objects = host.internals.get('attachments');
    if (isWrapped || !objects) return;
    isWrapped = true;
    const { terminal, classes } = objects;
    wrapMethod(terminal, 'getUserMessageText', (textOf, [message]) =>
      textOf(rewritten(message as AgentMessage, typed) ?? message),
    );
    wrapMethod(terminal.runtimeHost, 'fork', trimming('selectedText'));
    wrapMethod(classes.AgentSession.prototype, 'navigateTree', trimming('editorText'));
    wrapMethod(classes.AgentSession.prototype, 'getUserMessagesForForking', trimList);
    wrapMethod(terminal, 'showTreeSelector', (show) => {
      const unwrap = wrapMethod(classes.SessionManager.prototype, 'getTree', trimTree);
      try {
        return show();
      } finally {
        unwrap();
      }
    });
  });
  return () => recalled;
}
