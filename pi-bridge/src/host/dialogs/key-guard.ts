import type { Component } from '@earendil-works/pi-tui';
import { oneLine } from '../../../../common/src/protocol/text';
import { isKeyRelease, truncateToWidth } from '../../pi/tui';
import { editorComponent } from '../internals/editor';
import type { Host } from '../lifecycle/host';
import { FOCUS_GAINED, isFromUser, kindOfKey } from '../terminal/keys';
import { Overlay } from '../terminal/overlay';
import type { Dialog, Dialogs } from './dialogs';
import { GuardedDialog } from './guarded-dialog';

const WIDGET = 'pi-palette-keys';
/** A dialog that opens this soon after a key has interrupted the user. */
const BUSY_MS = 2000;
/** Another extension's dialog that opens this soon after Enter or a shortcut is what the user asked for. */
const REQUESTED_MS = 500;
const SHOWN_CHARACTERS = 40;

/**
 * A dialog takes the keyboard the moment it opens, so keys meant for something else would answer it unseen.
 * This decides which dialogs are guarded against that, and tells the user how to answer one.
 */
export class KeyGuard {
  private readonly guards = new WeakMap<Dialog, GuardedDialog>();
  /** `isMidway`: it was typing or moving outside any dialog, which more keys are likely to follow. */
  private lastKey = { at: -Infinity, isMidway: false };
  private runStartedAt = -Infinity;
  private hasWidget = false;
  /** Set by `ask` for the dialog that is about to open. */
  private asked: { awaitsPause: boolean } | undefined;

  constructor(
    private readonly host: Host,
    private readonly dialogs: Dialogs,
  ) {
    host.onPi('session_start', (_event, ctx) => {
      this.hasWidget = false;
      ctx.ui.onTerminalInput((data) => (this.takes(data) ? { consume: true } : undefined));
    });
    host.onPi('agent_start', () => {
      this.runStartedAt = performance.now();
    });
    dialogs.on('opened', (dialog) => {
      const { asked } = this;
      this.asked = undefined;
      const { isMidway } = this.lastKey;
      const interrupts = isMidway && this.sinceLastKey < BUSY_MS;
      const isRequested = !isMidway && this.sinceLastKey < REQUESTED_MS && this.lastKey.at > this.runStartedAt;
      if (asked) this.guard(dialog, asked.awaitsPause);
      else if (!isRequested && host.isLive && (interrupts || !host.ctx.isIdle())) this.guard(dialog, interrupts);
    });
    host.on('change', () => this.showHint());
  }

  /** Opens a list whose answer must never be given unseen, even right after the answer to another. */
  ask<Result>(open: () => Result): Result {
    const isInPicker = editorComponent(this.host)?.focused !== true;
    this.asked = { awaitsPause: isInPicker || this.sinceLastKey < BUSY_MS };
    return open();
  }

  private get sinceLastKey(): number {
    return performance.now() - this.lastKey.at;
  }

  private guard(dialog: Dialog, awaitsPause: boolean): void {
    const guard = new GuardedDialog(this.host, dialog);
    this.guards.set(dialog, guard);
    if (awaitsPause) guard.awaitPause();
    this.showHint();
  }

  private takes(data: string): boolean {
    if (isKeyRelease(data) || !isFromUser(data) || data === FOCUS_GAINED) return false;
    const kind = kindOfKey(data);
    const dialog = this.dialogs.open.at(-1);
    const guard = dialog && this.guards.get(dialog);
    const isForPalette = Overlay.focused !== undefined;
    // The key that closes the palette may be pressed twice.
    if (isForPalette) guard?.awaitPause();
    const isTaken = !isForPalette && (guard?.takes(data, kind, this.sinceLastKey) ?? false);
    const isInDialog = dialog !== undefined && !isTaken && !isForPalette;
    this.lastKey = { at: performance.now(), isMidway: kind !== 'enter' && kind !== 'other' && !isInDialog };
    if (guard) this.showHint();
    return isTaken;
  }

  /** The dialog hides the prompt, so the hint also shows where the typing goes. */
  private showHint(): void {
    if (!this.host.isLive) return;
    const dialog = this.dialogs.open.at(-1);
    const guard = dialog && this.guards.get(dialog);
    if (!guard && !this.hasWidget) return;

    const { ui } = this.host.ctx;
    const { hint, prompt = '' } = guard ?? {};
    const end = Array.from(prompt.slice(-2 * SHOWN_CHARACTERS))
      .slice(-SHOWN_CHARACTERS)
      .join('');
    const typed = end && ` Your prompt is kept: ${end === prompt ? '' : '…'}${oneLine(end)}`;
    const line = hint && ` ${ui.theme.fg('warning', hint)}${typed}`;
    // A screen can cover every other part of the terminal, so it carries the hint itself.
    if (dialog?.screen) dialog.screen.banner = line;
    const widget = (): Component => ({
      render: (width) => [truncateToWidth(line ?? '', width)],
      invalidate: () => undefined,
    });
    this.hasWidget = line !== undefined && !dialog?.screen;
    ui.setWidget(WIDGET, this.hasWidget ? widget : undefined);
  }
}
