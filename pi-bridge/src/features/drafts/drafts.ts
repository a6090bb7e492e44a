import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../../common/src/protocol/errors';
import { plural, printable } from '../../../../common/src/protocol/text';
import { realPath } from '../../../../common/src/storage/paths';
import type { Pi } from '../../host';
import { currentSession } from '../../host/sessions/sessions';
import { SESSION_CHANGED } from '../../palette/action-context';
import { DraftStore, type Origin } from './draft-store';
import { isOpenElsewhere, otherStores } from './other-sessions';
import { recordRemoval } from './removals';
import { countOf, type TextStore, withStores } from './text-store';

/** Moves text between pi's editor and the stores. The disk always changes first, the editor after. */
export class Drafts {
  /** Stores that the user was told to look in. Their drafts stay on the page after pi has left their project. */
  readonly keptInSight = new Set<string>();
  private lastSessionId = '';
  private lastOrigin: Origin | undefined;

  constructor(private readonly pi: Pi) {
    pi.host.onPi('session_start', () => {
      this.lastSessionId = pi.host.sessionId;
      this.lastOrigin = { cwd: realPath(pi.host.cwd) };
    });
  }

  get store(): DraftStore {
    const { host } = this.pi;
    if (this.lastOrigin && host.isLive && !host.isExiting) this.lastOrigin.sessionName = currentSession(host).name;
    return DraftStore.of(this.lastSessionId, this.lastOrigin);
  }

  /** The other sessions' stores that the Drafts page lists. */
  get others(): DraftStore[] {
    return otherStores(this.pi.host, this.keptInSight);
  }

  /** This session's newest draft, or else the newest of a closed session. */
  get latest(): { store: DraftStore; id: string } | undefined {
    const [own] = this.store.read();
    if (own) return { store: this.store, id: own.id };
    const closed = this.others.filter((store) => !isOpenElsewhere(store) && Number(countOf(store)) > 0);
    const newest = closed.flatMap((store) =>
      store
        .read()
        .slice(0, 1)
        .map(({ id, savedAt }) => ({ store, id, time: Date.parse(savedAt) })),
    );
    return newest.sort((a, b) => b.time - a.time)[0];
  }

  /** Puts `text` in the editor. Returns whether what was there became a draft. */
  async fillEditor(text: string): Promise<boolean> {
    this.pi.editor.assertWritable();
    if (!this.pi.editor.text.trim()) {
      this.pi.editor.replace(text);
      return false;
    }
    const { store } = this;
    return this.swap([store], (typed) => {
      store.prepend(store.entriesFor([typed]));
      return text;
    });
  }

  /** Returns whether the editor's text became a draft. */
  restore(from: TextStore, id: string): Promise<boolean> {
    const { store } = this;
    return this.swap([store, from], (typed) => {
      const draft = from.get(id);
      recordRemoval({ how: 'restored', box: from.name, entries: [draft] }, () =>
        from.exchange(id, store, store.entriesFor([typed])),
      );
      return draft.text;
    });
  }

  /** Throws unless there is text to set aside. */
  assertTyped(): void {
    this.pi.editor.assertWritable();
    if (!this.pi.editor.text.trim()) throw new Error("Nothing to save: pi's editor is empty.");
  }

  /** Moves the editor's text into a store. */
  async setAside(store: TextStore, name?: string): Promise<void> {
    this.assertTyped();
    await this.swap([store], (text) => {
      this.assertTyped();
      store.prepend([store.create({ text, name })]);
      return '';
    });
  }

  /** Saves texts that have nowhere else to go, and returns a sentence saying where they are. Never throws. */
  async keep(texts: string[], { atOnce = this.pi.host.isExiting } = {}): Promise<string> {
    const unsent = texts.filter((text) => text.trim());
    if (unsent.length === 0) return '';
    const subject = unsent.length === 1 ? 'The unsent text is' : `${plural(unsent.length, 'unsent message')} are`;
    const { store } = this;
    const add = (): void => {
      // Several listeners may see the same text on its way out.
      const known = new Set(store.read().map(({ text }) => text));
      store.prepend(store.entriesFor(unsent.filter((text) => !known.has(text)).reverse()));
    };
    try {
      // An ending process cannot wait for the lock.
      if (atOnce) add();
      else await withStores([store], add);
      this.keptInSight.add(store.name);
      return `${subject} saved under Drafts.`;
    } catch (error) {
      return `${messageOf(error)} ${subject} ${this.keepElsewhere(unsent)}`;
    }
  }

  /** For when the session's own file cannot be written. Returns where the texts are. */
  private keepElsewhere(texts: string[]): string {
    const { editor, host } = this.pi;
    try {
      const spare = DraftStore.of(randomUUID(), this.lastOrigin);
      spare.prepend(spare.entriesFor(texts.toReversed()));
      return 'saved under Drafts, in another file.';
    } catch {
      // The whole folder cannot be written.
    }
    try {
      if (host.isExiting)
        process.stderr.write(`\nPi Palette could not save this text:\n${printable(texts.join('\n\n'))}\n`);
      else editor.replace([...texts, editor.text].filter(Boolean).join('\n\n'));
      return "in pi's editor instead.";
    } catch {
      return `only here: ${texts.join('\n\n')}`;
    }
  }

  /** `save` stores what is typed and returns what replaces it. Returns whether anything was typed. */
  private swap(stores: TextStore[], save: (typed: string) => string): Promise<boolean> {
    const { editor } = this.pi;
    const sessionId = this.lastSessionId;
    return withStores(stores, () => {
      if (sessionId !== this.lastSessionId) throw new Error(SESSION_CHANGED);
      editor.assertWritable();
      const typed = editor.text;
      editor.replace(save(typed));
      return typed.trim() !== '';
    });
  }
}
