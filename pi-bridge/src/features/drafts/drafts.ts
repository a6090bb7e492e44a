import { notifyInTerminal } from '../../host/terminal';
import type { Pi } from '../../host';
import { SESSION_CHANGED } from '../../palette/action-context';
import { messageOf } from '../../protocol/errors';
import { plural } from '../../protocol/text';
import { type Draft, DraftBox, newDrafts } from './box';

/** Moves text between pi's editor and the draft boxes. The disk always changes first, the editor after. */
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
  }

  get box(): DraftBox {
    return DraftBox.of(this.lastSessionId);
  }

  /** Puts `text` in the editor. Returns whether what was there became a draft. */
  async fillEditor(text: string): Promise<boolean> {
    this.pi.editor.assertWritable();
    if (this.pi.editor.text.trim()) return this.swap((drafts) => ({ text, rest: drafts }));
    this.pi.editor.replace(text);
    return false;
  }

  /** Without an id, the newest draft. Returns whether the editor's text became a draft. */
  async restore(from: DraftBox, id?: string): Promise<boolean> {
    const take = (drafts: Draft[]): { text: string; rest: Draft[] } => {
      const draft = id === undefined ? drafts[0] : drafts.find((candidate) => candidate.id === id);
      if (!draft) throw new Error(id === undefined ? 'This session has no drafts.' : 'That draft no longer exists.');
      return { text: draft.text, rest: drafts.filter((other) => other !== draft) };
    };
    if (from.name === this.box.name) return this.swap(take);
    // Two files cannot change in one write. Stopping between the two leaves a copy too many, never one too few.
    const parked = await this.fillEditor(take(from.read()).text);
    await from.update((drafts, save) => {
      save(drafts.filter((draft) => draft.id !== id));
    });
    return parked;
  }

  /** Saves texts that have nowhere else to go, and returns a sentence saying where they are. Never throws. */
  async keep(texts: string[]): Promise<string> {
    const unsent = texts.filter((text) => text.trim());
    if (unsent.length === 0) return '';
    const subject = unsent.length === 1 ? 'The unsent text is' : `${plural(unsent.length, 'unsent message')} are`;
    const { box } = this;
    try {
      await box.add(unsent.toReversed());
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

  /** In one write, parks the editor's text and takes out what `choose` picks for the editor. */
  private swap(choose: (drafts: Draft[]) => { text: string; rest: Draft[] }): Promise<boolean> {
    const { editor } = this.pi;
    const { box } = this;
    return box.update((drafts, save) => {
      if (box.name !== this.box.name) throw new Error(SESSION_CHANGED);
      editor.assertWritable();
      const { text, rest } = choose(drafts);
      const parked = newDrafts([editor.text]);
      save([...parked, ...rest]);
      editor.replace(text);
      return parked.length > 0;
    });
  }
}
