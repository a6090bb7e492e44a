import path from 'node:path';
import { hideFromRecall } from '../../host/recall';
import { notifyInTerminal } from '../../host/terminal';
import { type Block, hideFromTranscript, rewriteUserMessages, storedUserMessages } from '../../host/user-messages';
import type { ActionContext } from '../../palette/action-context';
import type { Attachment } from '../../protocol/attachment';
import { attach, coreCommands } from '../../protocol/catalog/core';
import { messageOf } from '../../protocol/errors';
import type { Outcome } from '../../protocol/interaction';
import { oneLine } from '../../protocol/text';
import { pathFrom } from '../../storage/path-from';
import { isSecretItself, secretSources } from '../../storage/secrets';
import { attachmentName } from '../attachment-text';
import { deliver, keepingUnsent } from '../deliver';
import type { Kit } from '../kit';
import { offerToSave } from './offer-to-save';
import { blocksFor, blocksSentFor, expandMarkers, typedBlocks } from './expand';
import { inspected } from './files';
import { loadAttachment, pruneAttachments, storeAttachment } from './store';

/** `markerFolders` hold the saved texts, such as drafts, whose markers must keep working. */
export function addAttachments(kit: Kit, markerFolders: () => string[]): void {
  const { palette, host, editor, outbox, commands } = kit;
  let pruned = false;
  kit.beforeSending.push((context, text) => offerToSave(context, text, host.cwd));
  hideFromTranscript(host, typedBlocks);
  const recalled = hideFromRecall(host, typedBlocks);

  const lookUp = (marker: string): Block[] => {
    let problem = 'nothing is stored for it';
    try {
      const attachment = loadAttachment(marker);
      if (attachment) return blocksFor(marker, attachment, host.cwd);
    } catch (error) {
      problem = messageOf(error);
    }
    const sentBefore = blocksSentFor(marker, [...storedUserMessages(host), recalled()].flat());
    if (sentBefore.length === 0)
      notifyInTerminal(host, { message: `${marker} went as plain text: ${problem}`, level: 'warning' });
    return sentBefore;
  };
  rewriteUserMessages(host, (blocks) => expandMarkers(blocks, lookUp));

  const names = (attachments: Attachment[]): string =>
    oneLine(attachments.map((attachment) => attachmentName(attachment, host.cwd)).join(', '));

  const confirmSecrets = async (attachments: Attachment[], context: ActionContext): Promise<void> => {
    const secrets = attachments.flatMap((attachment) =>
      isSecretItself(attachment)
        ? attachmentName(attachment, host.cwd)
        : secretSources(attachment).map((file) => (path.isAbsolute(file) ? pathFrom(host.cwd, file) : file)),
    );
    if (secrets.length === 0) return;
    await context.confirm({
      title: `${oneLine([...new Set(secrets)].join(', '))} may hold secrets. Send it to pi?`,
      detail: "It could reach the model's provider and be stored in the session.",
      confirmLabel: 'Send',
    });
  };

  const withMarkers = (words: string | undefined, attachments: Attachment[]): string => {
    const markers = attachments.map((attachment) => storeAttachment(attachment, host.cwd));
    if (!pruned) {
      const unsent = [editor.text, ...outbox.waiting().map(({ text }) => text)].join('\n');
      pruneAttachments(markerFolders(), unsent).catch(() => undefined);
    }
    pruned = true;
    return [words, ...markers].filter(Boolean).join(' ');
  };

  palette.addAction(attach, async ({ attachments: given, prompt, submit, deliverAs, askForPrompt }, context) => {
    const attachments: Attachment[] = [];
    for (const attachment of given) attachments.push(await inspected(host, attachment));
    await context.resume();
    await confirmSecrets(attachments, context);
    // The words may name a skill or template, whose argument the markers then are.
    const send = async (text: string): Promise<Outcome> => {
      if (!deliverAs) return palette.call(coreCommands.send.id, { text }, context);
      const expand = (await commands.list()).some(
        ({ name, source }) => (source === 'skill' || source === 'prompt') && text.startsWith(`/${name} `),
      );
      return deliver(kit, context, { text, deliverAs, expand });
    };

    if (askForPrompt) {
      let text = await context.input({ title: `Ask pi about ${names(attachments)}`, placeholder: 'Your question' });
      return keepingUnsent(
        context,
        () => text,
        () => send((text = withMarkers(text, attachments))),
      );
    }
    if (submit) return send(withMarkers(prompt, attachments));

    editor.assertWritable();
    editor.insert(`${/\S$/.test(editor.text) ? ' ' : ''}${withMarkers(prompt, attachments)} `);
    return { reveal: true, message: `Added ${names(attachments)} to pi's prompt.` };
  });
}
