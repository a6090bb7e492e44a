import { type Component, getKeybindings, isKeyRelease, matchesKey, truncateToWidth } from '@mariozechner/pi-tui';
import { oneLine } from '../protocol/text';
import type { Dialog, Dialogs } from './dialogs';
import type { Host } from './host';
import { FOCUS_GAINED, isFromUser, isTyping } from './keys';
import { Overlay } from './overlay';

const WIDGET = 'pi-palette-keys';
/** A dialog that opens this soon after a key has interrupted the user. */
const BUSY_MS = 2000;
/** Another extension's dialog that opens this soon after Enter or a shortcut is what the user asked for. */
const REQUESTED_MS = 500;
/** A gap this long shows that the user has stopped to look. It is longer than the wait before a held key repeats. */
const PAUSE_MS = 700;
const EDITING_KEYS = ['backspace', 'delete', 'left', 'right', 'shift+enter'] as const;
const SHOWN_CHARACTERS = 40;

type KeyKind = 'edit' | 'arrow' | 'enter' | 'other';

function kindOf(data: string): KeyKind {
  const keys = getKeybindings();
  if (isTyping(data) || data.startsWith('\x1b[200~') || EDITING_KEYS.some((key) => matchesKey(data, key)))
    return 'edit';
  if (keys.matches(data, 'tui.select.up') || keys.matches(data, 'tui.select.down')) return 'arrow';
  return keys.matches(data, 'tui.select.confirm') || data === '\n' ? 'enter' : 'other';
}

interface Guard {
  /** Runs until the user pauses. Until then no key reaches the dialog. */
  pause?: NodeJS.Timeout;
  /** The user has pressed ↑ or ↓ in it since they last typed. */
  hasAttention: boolean;
  /** The prompt after the last key that was passed on to it. */
  typed?: string;
}

/**
 * A dialog takes the keyboard the moment it opens, so keys meant for something else would answer it unseen.
 * In one that the user did not ask for, typing goes on in the prompt, and only a key meant for the dialog reaches it.
 */
export class KeyGuard {
  private readonly guards = new WeakMap<Dialog, Guard>();
  private lastKey = { at: -Infinity, kind: 'other' as KeyKind };
  /** Whether the last key went to a dialog, whose next step may be the one that opens. */
  private wasInDialog = false;
  private isHintShown = false;

  constructor(
    private readonly host: Host,
    private readonly dialogs: Dialogs,
  ) {
    host.onPi('session_start', (_event, ctx) => {
      this.isHintShown = false;
      ctx.ui.onTerminalInput((data) => (this.takes(data) ? { consume: true } : undefined));
    });
    dialogs.on('opened', (dialog) => {
      const { at, kind } = this.lastKey;
      const age = performance.now() - at;
      const isMidway = kind === 'edit' || kind === 'arrow';
      const interrupts = isMidway && age < BUSY_MS && !this.wasInDialog;
      const isRequested = (!isMidway || this.wasInDialog) && age < REQUESTED_MS;
      if (!isRequested && host.isLive && (interrupts || !host.ctx.isIdle())) this.guard(dialog, interrupts);
    });
    host.on('change', () => this.updateHint());
  }

  /** Opens a list whose answer must never be given unseen, even right after the answer to another. */
  ask<Result>(open: () => Result): Result {
    const { ui, editor } = this.host.terminal;
    const isInPicker = ui?.focusedComponent !== editor && !this.isPaletteInFront;
    const result = open();
    const dialog = this.dialogs.open.at(-1);
    if (dialog) this.guard(dialog, isInPicker || performance.now() - this.lastKey.at < BUSY_MS);
    return result;
  }

  private get prompt(): string {
    return this.host.isLive ? this.host.ctx.ui.getEditorText() : '';
  }

  private get isPaletteInFront(): boolean {
    return this.host.terminal.ui?.focusedComponent instanceof Overlay;
  }

  private guard(dialog: Dialog, awaitsPause: boolean): void {
    clearTimeout(this.guards.get(dialog)?.pause);
    const guard: Guard = { hasAttention: false };
    this.guards.set(dialog, guard);
    const resume = (): void => {
      guard.pause = undefined;
      this.host.changed();
    };
    if (awaitsPause) guard.pause = setTimeout(resume, PAUSE_MS).unref();
    dialog.closed.addEventListener('abort', () => {
      // pi has just put back the prompt that it saw before the dialog.
      if (dialog.replacesEditor && guard.typed !== undefined && this.host.isLive)
        this.host.ctx.ui.setEditorText(guard.typed);
    });
    this.updateHint();
  }

  private takes(data: string): boolean {
    if (isKeyRelease(data) || !isFromUser(data) || data === FOCUS_GAINED) return false;
    const kind = kindOf(data);
    const dialog = this.dialogs.open.at(-1);
    const guard = dialog && !this.isPaletteInFront ? this.guards.get(dialog) : undefined;
    const isTaken = dialog !== undefined && guard !== undefined && this.holdsBack(dialog, guard, kind, data);
    this.lastKey = { at: performance.now(), kind };
    this.wasInDialog = dialog !== undefined && !isTaken;
    if (!guard) return false;

    guard.pause?.refresh();
    if (isTaken && kind === 'edit') {
      this.host.terminal.editor?.handleInput?.(data);
      guard.typed = this.prompt;
      guard.hasAttention = false;
    } else if (!isTaken && kind === 'arrow') guard.hasAttention = true;
    this.updateHint();
    return isTaken;
  }

  private holdsBack(dialog: Dialog, guard: Guard, kind: KeyKind, data: string): boolean {
    if (guard.pause) return true;
    const mayBeTyping = !guard.hasAttention && this.prompt !== '';
    if (kind !== 'edit') return kind === 'enter' && mayBeTyping;
    // A list has no use for text, except that j and k move in it.
    return mayBeTyping || (dialog.question?.kind === 'select' && !/^[jk]$/.test(data));
  }

  private hint(): string | undefined {
    const dialog = this.dialogs.open.at(-1);
    const guard = dialog && this.guards.get(dialog);
    if (!guard?.pause && (!guard || guard.hasAttention || !this.prompt)) return undefined;
    return guard.pause ? 'The question waits until you pause.' : 'Press ↑ or ↓ to answer.';
  }

  /** The dialog hides the prompt, so this line shows where the typing goes. */
  private updateHint(): void {
    const isWanted = this.hint() !== undefined;
    if (!this.host.isLive || (!isWanted && !this.isHintShown)) return;
    this.isHintShown = isWanted;
    const hint = this.hint() ?? '';
    const end = Array.from(this.prompt.slice(-2 * SHOWN_CHARACTERS))
      .slice(-SHOWN_CHARACTERS)
      .join('');
    const typed = end && ` Your prompt is kept: ${end === this.prompt ? '' : '…'}${oneLine(end)}`;
    const { ui } = this.host.ctx;
    const line = ` ${ui.theme.fg('warning', hint)}${typed}`;
    const widget = (): Component => ({
      render: (width) => [truncateToWidth(line, width)],
      invalidate: () => undefined,
    });
    ui.setWidget(WIDGET, isWanted ? widget : undefined);
  }
}
