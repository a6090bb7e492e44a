import type { Host } from '../lifecycle/host';

/** A line in pi's footer. pi clears it with each session. */
export function setTaskStatus(host: Host, text: string | undefined): void {
  if (!host.isLive) return;
  const { ui } = host.ctx;
  ui.setStatus('pi-palette-tasks', text && ui.theme.fg('accent', text));
}
