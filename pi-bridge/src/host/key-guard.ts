import { getKeybindings, isKeyRelease, matchesKey, truncateToWidth } from '@mariozechner/pi-tui';
import { oneLine } from '../protocol/text';
import type { Dialog, Dialogs } from './dialogs';
import type { Host } from './host';
import { isFromUser, isTyping } from './keys';
import { Overlay } from './overlay';
import { repaint } from './terminal';

const WIDGET = 'pi-palette-keys';
/** A dialog that opens this soon after a typed character has interrupted a sentence. */
const TYPING_MS = 1500;
/** Longer than the wait before a held key repeats. */
const QUIET_MS = 750;
const EDITING_KEYS = ['backspace', 'delete', 'left', 'right', 'shift+enter'] as const;
const SHOWN_CHARACTERS = 40;

function editsPrompt(data: string): boolean {
  return isTyping(data) || data.startsWith('\x1b[200~') || EDITING_KEYS.some((key) => matchesKey(data, key));
}

/**
 * A list of choices takes the keyboard the moment it opens, so the Enter that ends a sentence would answer it unseen.
 * While a guarded one is in front, typing goes on in the prompt, and Enter counts only if it was meant for the list.
 */
export class KeyGuard {
  /** By dialog, whether the user has turned to it. */
  private readonly guarded = new WeakMap<Dialog, boolean>();
  /** Of the last Enter or typed character. */
  private lastKeyAt = -Infinity;
  private lastTypedAt = -Infinity;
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
      const interrupts = performance.now() - this.lastTypedAt < TYPING_MS;
      if (interrupts && dialog.question?.kind === 'select' && this.prompt) this.guardNewest();
    });
    host.on('change', () => this.updateHint(false));
  }

  /** Call right after opening a list that the user did not ask for. */
  guardNewest({ hasAttention = false } = {}): void {
    const dialog = this.dialogs.open.at(-1);
    if (dialog) this.guarded.set(dialog, hasAttention);
  }

  private get prompt(): string {
    return this.host.isLive ? this.host.ctx.ui.getEditorText() : '';
  }

  private takes(data: string): boolean {
    if (isKeyRelease(data) || !isFromUser(data)) return false;
    const isQuiet = performance.now() - this.lastKeyAt > QUIET_MS;
    const isEdit = editsPrompt(data);
    const keys = getKeybindings();
    const isEnter = keys.matches(data, 'tui.select.confirm') || data === '\n';
    if (isEdit || isEnter) this.lastKeyAt = performance.now();
    const hasOverlay = this.host.terminal.ui?.focusedComponent instanceof Overlay;
    this.lastTypedAt = isEdit && !hasOverlay ? this.lastKeyAt : -Infinity;

    const dialog = this.dialogs.open.at(-1);
    if (!dialog || !this.guarded.has(dialog) || hasOverlay) return false;
    const isStray = isEnter && !this.guarded.get(dialog) && (!isQuiet || this.prompt !== '');
    if (isEdit) {
      this.guarded.set(dialog, false);
      this.host.terminal.editor?.handleInput?.(data);
    } else if (keys.matches(data, 'tui.select.up') || keys.matches(data, 'tui.select.down')) {
      this.guarded.set(dialog, true);
    }
    this.updateHint(isStray);
    repaint(this.host);
    return isEdit || isStray;
  }

  /** The dialog hides the prompt, so this line shows where the typing goes. */
  private updateHint(wasRefused: boolean): void {
    const dialog = this.dialogs.open.at(-1);
    const isUnseen = dialog !== undefined && this.guarded.get(dialog) === false;
    const isWanted = isUnseen && (wasRefused || this.isHintShown || this.prompt !== '');
    if (isWanted === this.isHintShown || !this.host.isLive) return;
    this.isHintShown = isWanted;
    if (!isWanted) {
      this.host.ctx.ui.setWidget(WIDGET, undefined);
      return;
    }
    this.host.ctx.ui.setWidget(WIDGET, (_tui, theme) => ({
      render: (width) => {
        const end = Array.from(this.prompt.slice(-2 * SHOWN_CHARACTERS))
          .slice(-SHOWN_CHARACTERS)
          .join('');
        const typed = end && ` Your prompt is kept: ${end === this.prompt ? '' : '…'}${oneLine(end)}`;
        return [truncateToWidth(` ${theme.fg('warning', 'Press ↑ or ↓ to answer.')}${typed}`, width)];
      },
      invalidate: () => undefined,
    }));
  }
}
