import type { Host } from '../lifecycle/host';
import type { OverlayEntry } from './objects';
import { wrapMethod } from './wrap-method';

/** pi has handed the terminal to another program, such as an external editor. */
export function isOtherProgramInTerminal({ internals }: Host): boolean {
  return internals.get('externalEditor')?.tui.stopped === true;
}

/** Newer pi draws a key's frame at once, before our rows are ready, and would hold the next one back for 16 ms. */
export function renderAtOnce({ internals }: Host): void {
  internals.get('redraw')?.tui.requestImmediateRender();
}

/** Older pis would hand the keyboard back to this overlay when one above it closes. Call it before hiding it. */
export function leaveOverlayStack({ internals }: Host, overlay: OverlayEntry['component']): void {
  const stack = internals.get('overlays')?.tui.overlayStack ?? [];
  const own = stack.find(({ component }) => component === overlay);
  for (const entry of stack) if (own && entry.preFocus === overlay) entry.preFocus = own.preFocus;
}

/** Older pis close another extension's overlay by closing the top one. Returns the function that ends the guard. */
export function guardTopOverlay({ internals }: Host, stepAside: (hideTop: () => unknown) => void): () => void {
  const tui = internals.get('overlays')?.tui;
  if (!tui) return () => undefined;
  return wrapMethod(tui, 'hideOverlay', (hideTop) => (tui.overlayStack.length > 1 ? stepAside(hideTop) : hideTop()));
}

/** Opens what `/settings` opens. Submitting that command would clear the editor. */
export function openSettingsMenu({ internals }: Host): void {
  internals.need('settingsMenu').terminal.showSettingsSelector();
}
