import { notifyInTerminal } from '../../host/terminal';
import type { Pi } from '../../host';
import { SESSION_CHANGED } from '../../palette/action-context';
import { messageOf } from '../../protocol/errors';
import { plural } from '../../protocol/text';
import { type Box, withBoxes } from './box';
import { DraftBox } from './draft-box';

/** Moves text between pi's editor and the boxes. The disk always changes first, the editor after. */
export class Drafts {
  /** Boxes that took unsent messages. Their drafts stay on the page after pi has left the session. */
  readonly rescuedInto = new Set<string>();
  private lastSessionId = '';

  constructor(private readonly pi: Pi) {
    pi.host.onPi('session_start', () => {
      this.lastSessionId = pi.host.sessionId;
    });
    // pi drops its queue with the session. A reload keeps the session.
    pi.host.onPi('session_shutdown', async ({ reason }) => {
      if (reason === 'reload') return;
      const message = await this.keep(pi.outbox.takeAll().map(({ text }) => text));
      if (message && reason !== 'quit') notifyInTerminal(pi.host, { message, level: 'warning' });
    });
    pi.host.on('exit', () => void this.keep(pi.outbox.takeAll().map(({ text }) => text)));
  }

  get box(): DraftBox {
    return DraftBox.of(this.lastSessionId);
  }

  /** Puts `text` in the editor. Returns whether what was there became a draft. */
  async fillEditor(text: string): Promise<boolean> {
    this.pi.editor.assertWritable();
    if (!this.pi.editor.text.trim()) {
      this.pi.editor.replace(text);
      return false;
    }
    const { box } = this;
    return this.swap([box], (typed) => {
      box.prepend(box.entriesFor([typed]));
      return text;
    });
  }

  /** Without an id, the newest draft. Returns whether the editor's text became a draft. */
  restore(from: Box, id?: string): Promise<boolean> {
    const { box } = this;
    return this.swap([box, from], (typed) => {
      const draft = id === undefined ? from.read()[0] : from.get(id);
      if (!draft) throw new Error('This session has no drafts.');
      from.exchange(draft.id, box, box.entriesFor([typed]));
      return draft.text;
    });
  }

  /** Throws unless there is text to set aside. */
  assertTyped(): void {
    this.pi.editor.assertWritable();
    if (!this.pi.editor.text.trim()) throw new Error("Nothing to save: pi's editor is empty.");
  }

  /** Moves the editor's text into a box. */
  async setAside(box: Box, name?: string): Promise<void> {
    this.assertTyped();
    await this.swap([box], (text) => {
      this.assertTyped();
      box.prepend([box.create({ text, name })]);
      return '';
    });
  }

  /** Saves texts that have nowhere else to go, and returns a sentence saying where they are. Never throws. */
  async keep(texts: string[]): Promise<string> {
    const unsent = texts.filter((text) => text.trim());
    if (unsent.length === 0) return '';
    const subject = unsent.length === 1 ? 'The unsent text is' : `${plural(unsent.length, 'unsent message')} are`;
    const { box } = this;
    try {
      // An ending process cannot wait for the lock.
      if (this.pi.host.isExiting) box.prepend(box.entriesFor(unsent.toReversed()));
      else await box.add(unsent.toReversed());
      this.rescuedInto.add(box.name);
      return `${subject} saved under Drafts.`;
    } catch (error) {
      try {
        const { editor } = this.pi;
        editor.replace([...unsent, editor.text].filter(Boolean).join('\n\n'));
        return `${messageOf(error)} ${subject} in pi's editor instead.`;
      } catch {
        return `${messageOf(error)} ${subject} only here: ${unsent.join('\n\n')}`;
      }
    }
  }

  /** `save` stores what is typed and returns what replaces it. Returns whether anything was typed. */
  private swap(boxes: Box[], save: (typed: string) => string): Promise<boolean> {
    const { editor } = this.pi;
    const sessionId = this.lastSessionId;
    return withBoxes(boxes, () => {
      if (sessionId !== this.lastSessionId) throw new Error(SESSION_CHANGED);
      editor.assertWritable();
      const typed = editor.text;
      editor.replace(save(typed));
      return typed.trim() !== '';
    });
  }
}
