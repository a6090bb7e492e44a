import path from 'node:path';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { attach, coreCommands } from '../../../../common/src/protocol/catalog/core';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine } from '../../../../common/src/protocol/text';
import { pathFrom } from '../../../../common/src/storage/paths';
import { isSecretItself, secretSources } from '../../../../common/src/storage/secrets';
import { imageProblem } from '../../host/messages/read-image';
import type { Kit } from '../../kit';
import { attachmentName } from '../../kit/attachment-text';
import type { ActionContext } from '../../palette/action-context';
import type { Run } from '../../palette/page';
import type { Surface } from '../../palette/surface';
import { MarkerConsent } from './consent';
import { inspected } from './files';
import { expandInMessages } from './in-messages';
import { offerToSave } from './offer-to-save';
import { pruneAttachments, storeAttachment } from './store';

interface Needs {
  /** They hold the saved texts, such as drafts, whose markers must keep working. */
  markerFolders: () => string[];
  terminal: () => Surface;
}

/** Returns a function that keeps the markers in a text from being expanded. */
export function addAttachments(kit: Kit, { markerFolders, terminal }: Needs): (text: string) => void {
  const { palette, host, editor, outbox } = kit;
  const consent = new MarkerConsent(host);
  let pruned = false;

  expandInMessages(kit, consent);
  kit.beforeSending.push(
    (context, text) => consent.ask(context, text),
    (context, text) => offerToSave(context, text, host.cwd),
  );
  host.onPi('input', async ({ text, source }) => {
    if (source !== 'interactive' || consent.foreignIn(text).length === 0) return undefined;
    const ask: Run = async (context) => {
      context.protect(text);
      await consent.ask(context, text);
      return {};
    };
    const { cancelled, message = '' } = await palette
      .start(terminal(), ask)
      .catch((error: unknown) => ({ cancelled: true, message: messageOf(error) }));
    if (cancelled) terminal().notify({ message, level: 'info' });
    return cancelled ? { action: 'handled' } : undefined;
  });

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

  const confirmImages = async (attachments: Attachment[], context: ActionContext): Promise<void> => {
    const images = attachments.filter(({ image }) => image);
    const problem = images.length > 0 && imageProblem(host);
    if (!problem) return;
    await context.confirm({
      title: `The model would not see ${names(images)}: ${problem}.`,
      detail: 'Unless that has changed by the time the message goes, it gets only the path.',
      confirmLabel: 'Send Anyway',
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
    await confirmImages(attachments, context);
    // The words may name a skill or template, whose argument the markers then are.
    const send = (text: string): Promise<Outcome> => palette.call(coreCommands.send.id, { text, deliverAs }, context);

    if (askForPrompt) {
      const question = await context.input({
        title: `Ask pi about ${names(attachments)}`,
        placeholder: 'Your question',
      });
      context.protect(question);
      const text = withMarkers(question, attachments);
      context.protect(text);
      return send(text);
    }
    if (submit) return send(withMarkers(prompt, attachments));

    editor.assertWritable();
    editor.insert(`${/\S$/.test(editor.text) ? ' ' : ''}${withMarkers(prompt, attachments)} `);
    return { reveal: true, message: `Added ${names(attachments)} to pi's prompt.` };
  });
  return consent.quote;
}
