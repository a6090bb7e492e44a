import { createHash } from 'node:crypto';
import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine, plural } from '../../../../common/src/protocol/text';
import { assertQueueIsReadable } from '../../host/internals/queue';
import type { DeliverAs, Message } from '../../host/messages/outbox';
import type { Kit } from '../../kit';
import { type EditorFiller, fillEditor } from '../../kit/fill-editor';
import type { PageRow, Run } from '../../palette/page';

const KINDS: Record<DeliverAs, string> = { steer: 'Steer', followUp: 'Follow-up' };

export function addQueue({ palette, host, outbox, editor }: Kit, drafts: EditorFiller): void {
  /** `later` counts the equal messages behind this one, which stays true while pi reads from the front. */
  const take = (message: Message, later: number): string => {
    const position = equalsOf(message, outbox.waiting()).at(-1 - later);
    if (position === undefined || !outbox.withdraw(position)) {
      throw new Error('That message is no longer waiting.');
    }
    return message.text;
  };

  const takeBack =
    (withdraw: () => string): Run =>
    async (context) => {
      editor.assertWritable();
      const text = withdraw();
      context.protect(text);
      const outcome = await fillEditor(drafts, 'The queued text', text);
      if (!text.includes('\t')) return outcome;
      return {
        ...outcome,
        message: `${outcome.message ?? ''} Its tabs are spaces there. ${await context.keep([text])}`,
      };
    };

  const takeAll = (): string => {
    assertQueueIsReadable(host);
    const texts = outbox.takeAll().map(({ text }) => text);
    if (texts.length === 0) throw new Error('No message is waiting.');
    return texts.join('\n\n');
  };

  const toRow = (message: Message, at: number, all: Message[]): PageRow => {
    const { text, deliverAs } = message;
    const later = equalsOf(message, all.slice(at + 1)).length;
    const preview = (): Outcome => ({ document: { title: KINDS[deliverAs], text, extension: 'md' } });
    const park: Run = async (context) => ({ message: await context.keep([take(message, later)]) });
    return {
      // Made from the text, so that a row on screen never comes to mean another message.
      id: `${deliverAs}/${later}/${createHash('sha256').update(text).digest('base64url')}`,
      label: oneLine(text, 80),
      description: dotted(KINDS[deliverAs], plural(text.split('\n').length, 'line')),
      text,
      actions: [
        { id: 'edit', title: 'Take back', role: 'primary', run: takeBack(() => take(message, later)) },
        { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: preview },
        { id: 'park', title: 'Move to Drafts', role: 'delete', stays: true, run: park },
      ],
    };
  };

  palette.addPage(
    {
      id: 'queue',
      title: 'Queue',
      placeholder: 'Take a message back for editing',
      empty: 'No steer or follow-up is waiting.',
      load({ show, signal }) {
        assertQueueIsReadable(host);
        const rows = (): PageRow[] => outbox.waiting().map(toRow);
        const update = (): void => show(rows());
        host.on('change', update);
        signal.addEventListener('abort', () => host.off('change', update));
        return rows();
      },
      actions: [{ id: 'editAll', title: 'Take all back', icon: 'discard', key: 'alt+up', run: takeBack(takeAll) }],
    },
    { order: 136, description: 'Messages that wait for pi', label: () => `Queue (${outbox.waiting().length})` },
  );
  palette.addAction(catalog.queue, () => ({ open: { page: 'queue' } }));
}

/** The positions of the messages that equal this one. */
function equalsOf({ text, deliverAs }: Message, messages: Message[]): number[] {
  return messages.flatMap((other, at) => (other.text === text && other.deliverAs === deliverAs ? at : []));
}
