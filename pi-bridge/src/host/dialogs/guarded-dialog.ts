import { editorComponent } from '../internals/editor';
import type { Host } from '../lifecycle/host';
import { isPaste, isTyping, type KeyKind, textTypedBy } from '../terminal/keys';
import { pressKey, repaint } from '../terminal/terminal';
import type { Dialog } from './dialogs';

/** A gap this long shows that the user has stopped to look. It is longer than the wait before a held key repeats. */
const PAUSE_MS = 700;
/** Enters this close together come from a held key. */
const REPEAT_MS = 250;
/** A letter that no other follows within this time is a screen's own key, and not the start of a word. */
const WORD_GAP_MS = 400;

/**
 * One dialog that the user did not ask for. Typing goes on in pi's prompt, and only a key that was meant for the
 * dialog reaches it.
 */
export class GuardedDialog {
  /** Runs until the user pauses. Until then no key reaches the dialog. */
  private pause: NodeJS.Timeout | undefined;
  /** The user has turned to the dialog since they last typed. */
  private hasAttention = false;
  private heldLetter: { data: string; timer: NodeJS.Timeout } | undefined;
  /** The prompt after the last key that was passed on to it. */
  private typed: string | undefined;

  constructor(
    private readonly host: Host,
    private readonly dialog: Dialog,
  ) {
    dialog.closed.addEventListener('abort', () => {
      if (!host.isLive) return;
      // pi has just put back the prompt that it saw before the screen opened.
      if (dialog.replacesEditor && this.typed !== undefined) host.ctx.ui.setEditorText(this.typed);
      this.type(this.takeHeldLetter());
    });
  }

  /** What the user must do before they can answer. */
  get hint(): string | undefined {
    if (this.pause) return 'The question waits until you pause.';
    return this.mayBeTyping ? `Press ${this.isCustomScreen ? '↓' : '↑ or ↓'} to answer.` : undefined;
  }

  get prompt(): string {
    return this.host.isLive ? this.host.ctx.ui.getEditorText() : '';
  }

  awaitPause(): void {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.host.changed();
    }, PAUSE_MS).unref();
  }

  /** Returns whether the key is kept from the dialog. `gap` is the time since the key before it. */
  takes(data: string, kind: KeyKind, gap: number): boolean {
    const held = this.takeHeldLetter();
    if (held !== undefined && kind === 'edit' && data !== held) return this.type(held, data);
    if (held !== undefined) this.press(held);

    if (this.pause) {
      // Someone who presses Esc or Enter again and again means it.
      if (kind !== 'other' && (kind !== 'enter' || gap < REPEAT_MS)) this.awaitPause();
      return kind !== 'edit' || this.type(data);
    }
    if (kind === 'edit') return this.takesEdit(data);
    // A screen may take any text once it has the keys, and ↑ is also how one goes to the line above.
    if (kind === 'up' && this.isCustomScreen && this.mayBeTyping) return this.type(data);
    if (kind === 'enter' && this.mayBeTyping) return true;
    this.hasAttention ||= kind !== 'other';
    return false;
  }

  private get isCustomScreen(): boolean {
    return this.dialog.kind === 'custom';
  }

  private get mayBeTyping(): boolean {
    return !this.hasAttention && this.prompt !== '';
  }

  private takesEdit(data: string): boolean {
    // A list has no use for text, except that j and k move in it.
    if (this.mayBeTyping || (this.dialog.kind === 'select' && !/^[jk]$/.test(data))) return this.type(data);
    if (this.hasAttention || !this.isCustomScreen) return false;
    if (isPaste(data)) return this.type(data);
    if (!isTyping(data)) return false;
    const release = (): void => {
      this.host.safely(() => this.press(this.takeHeldLetter() ?? ''));
    };
    this.heldLetter = { data, timer: setTimeout(release, WORD_GAP_MS) };
    return true;
  }

  private takeHeldLetter(): string | undefined {
    const { data, timer } = this.heldLetter ?? {};
    clearTimeout(timer);
    this.heldLetter = undefined;
    return data;
  }

  /** Gives the screen a key that was held back. */
  private press(data: string): void {
    this.hasAttention = true;
    const component = this.dialog.screen?.component;
    if (component) component.handleInput?.(data);
    else pressKey(this.host, data);
    repaint(this.host);
  }

  private type(...keys: (string | undefined)[]): true {
    const editor = editorComponent(this.host);
    for (const data of keys.filter((key) => key !== undefined)) {
      if (editor) editor.handleInput(data);
      else this.host.ctx.ui.setEditorText(this.prompt + textTypedBy(data));
    }
    this.typed = this.prompt;
    this.hasAttention = false;
    return true;
  }
}
