import type { Attachment } from '../../../../common/src/protocol/attachment';
import { rewriteUserMessages } from '../../host/messages/user-messages';
import type { Kit } from '../../kit';
import { describeAttachment, isAttachmentBlock } from '../../kit/attachment-text';

const LABEL = 'editor context';
const MAX_REMEMBERED = 50;

interface Prompt {
  text: string;
  context: Attachment | undefined;
  /** Set once the prompt has become a message, whose text may differ: templates expand on the way. */
  message?: { text: string; sentAt: number };
}

/** Adds to each message what `current()` was when it was submitted, however long it then waited in pi's queue. */
export function sendWithPrompts({ host, outbox }: Kit, current: () => Attachment | undefined): void {
  let prompts: Prompt[] = [];
  let sessionStartedAt = 0;

  const remember = (text: string): Prompt => {
    const prompt = { text, context: current() };
    prompts = [...prompts.slice(-MAX_REMEMBERED), prompt];
    return prompt;
  };

  const promptBehind = (text: string, sentAt: number): Prompt => {
    const known = prompts.find(({ message }) => message?.sentAt === sentAt && message.text === text);
    if (known) return known;
    const open = prompts.filter(({ message }) => !message);
    // What was typed during a compaction can reach the model with no input event.
    const prompt =
      open.findLast((candidate) => candidate.text === text) ??
      open.find((candidate) => candidate.text.startsWith('/')) ??
      remember(text);
    prompt.message = { text, sentAt };
    return prompt;
  };

  host.onPi('session_start', () => {
    prompts = [];
    sessionStartedAt = Date.now();
  });
  host.onPi('input', ({ text }) => {
    remember(text);
  });
  // Prompts that were withdrawn never become messages.
  host.onPi('agent_end', () => {
    if (outbox.waiting().length === 0) prompts = prompts.filter(({ message }) => message);
  });

  rewriteUserMessages(host, (blocks, sentAt) => {
    const [typed] = blocks;
    if (typed?.type !== 'text' || sentAt < sessionStartedAt) return undefined;
    if (blocks.some((block) => isAttachmentBlock(block, LABEL))) return undefined;
    const { context } = promptBehind(typed.text, sentAt);
    return context && [...blocks, { type: 'text', text: describeAttachment(LABEL, context, host.cwd) }];
  });
}
