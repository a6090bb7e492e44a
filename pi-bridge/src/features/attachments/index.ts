import { notifyInTerminal } from '../../host/terminal';
import { hideFromTranscript, rewriteUserMessages, storedUserBlocks } from '../../host/user-messages';
import type { ActionContext } from '../../palette/action-context';
import type { Attachment } from '../../protocol/attachment';
import { attach } from '../../protocol/catalog/core';
import { messageOf } from '../../protocol/errors';
import { oneLine } from '../../protocol/text';
import { deliver, keepingUnsent } from '../deliver';
import type { Kit } from '../kit';
import { describeAttachment, expandMarkers, isAttachmentBlock } from './expand';
import { attachmentName } from './marker';
import { looksSecret } from './secrets';
import { loadAttachment, pruneAttachments, storeAttachment } from './store';

/** `markerFolders` hold the saved texts, such as drafts, whose markers must keep working. */
export function addAttachments(kit: Kit, markerFolders: () => string[]): void {
  const { palette, host, editor } = kit;
  let pruned = false;

  const textFor = (marker: string): string | undefined => {
    let problem = 'nothing is stored for it';
    try {
      const attachment = loadAttachment(marker);
      if (attachment) return describeAttachment(marker, attachment, host.cwd);
    } catch (error) {
      problem = messageOf(error);
    }
    const sentBefore = storedUserBlocks(host).find((block) => isAttachmentBlock(block, marker));
    if (!sentBefore) notifyInTerminal(host, { message: `${marker} went as plain text: ${problem}`, level: 'warning' });
    return sentBefore?.text;
  };
  rewriteUserMessages(host, (blocks) => expandMarkers(blocks, textFor));
  hideFromTranscript(host, isAttachmentBlock);

  const names = (attachments: Attachment[]): string =>
    oneLine(attachments.map((attachment) => attachmentName(attachment, host.cwd)).join(', '));

  const confirmSecrets = async (attachments: Attachment[], context: ActionContext): Promise<void> => {
    const secret = attachments.filter(looksSecret);
    if (secret.length === 0) return;
    await context.confirm({
      title: `${names(secret)} may hold secrets. Send it to pi?`,
      detail: "It would go to the model's provider and be stored in the session.",
      confirmLabel: 'Send',
    });
  };

  palette.addAction(attach, async ({ attachments, prompt, submit, deliverAs, askForPrompt }, context) => {
    await confirmSecrets(attachments, context);
    const withMarkers = (words: string | undefined): string => {
      const markers = attachments.map((attachment) => storeAttachment(attachment, host.cwd));
      if (!pruned) pruneAttachments(markerFolders()).catch(() => undefined);
      pruned = true;
      return [words, ...markers].filter(Boolean).join(' ');
    };

    if (askForPrompt) {
      const question = await context.input({
        title: `Ask pi about ${names(attachments)}`,
        placeholder: 'Your question',
      });
      let text = question;
      return keepingUnsent(
        context,
        () => text,
        () => deliver(kit, context, { text: (text = withMarkers(question)), deliverAs }),
      );
    }
    if (submit) return deliver(kit, context, { text: withMarkers(prompt), deliverAs });

    editor.assertWritable();
    editor.insert(`${/\S$/.test(editor.text) ? ' ' : ''}${withMarkers(prompt)} `);
    return { reveal: true, message: `Added ${names(attachments)} to pi's prompt.` };
  });
}
