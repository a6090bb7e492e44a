import type { Component } from '@earendil-works/pi-tui';
import type { Notice } from '../../../../common/src/protocol/interaction';
import { printable } from '../../../../common/src/protocol/text';
import { matchesKey } from '../../pi/tui';
import type { Host } from '../lifecycle/host';
import { isFromUser } from './keys';

const TYPING_REPORT_MS = 1000;

/** Shows a line in pi's terminal, now or as soon as the next session has been drawn. */
export function notifyInTerminal(host: Host, { message, level }: Notice): void {
  host.gate
    .pass()
    .then(() => host.ctx.ui.notify(printable(message), level))
    .catch(() => undefined);
}

export function warnInAnyMode(host: Host, message: string): void {
  if (host.isLive) notifyInTerminal(host, { message, level: 'warning' });
  else if (host.ctx.hasUI) host.ctx.ui.notify(printable(message), 'warning');
  else process.stderr.write(`Warning: ${printable(message)}\n`);
}

/** Gives a key to whatever has the keyboard, as if the user had pressed it. */
export function pressKey({ renderer }: Host, data: string): void {
  const tui = renderer?.tui as { getFocusedComponent?(): Component | null } | undefined;
  tui?.getFocusedComponent?.()?.handleInput?.(data);
}

/** pi does not repaint after every change made from outside, but does for any status. */
export function repaint(host: Host): void {
  if (host.isLive) host.ctx.ui.setStatus('pi-palette-repaint', undefined);
}

/** Calls `listener` when a key is pressed in pi's terminal: for each Enter, and otherwise at most once a second. */
export function onTyping(host: Host, listener: () => void): void {
  let reportedAt = 0;
  host.onPi('session_start', (_event, ctx) => {
    ctx.ui.onTerminalInput((data) => {
      const isDue = Date.now() - reportedAt >= TYPING_REPORT_MS || matchesKey(data, 'enter');
      if (!isFromUser(data) || !isDue) return undefined;
      reportedAt = Date.now();
      listener();
      return undefined;
    });
  });
}
