import type { Host } from '../lifecycle/host';

/** A line in pi's footer. pi clears it with each session. */
export function setStatus(host: Host, key: string, text: string | undefined): void {
  host.ctx.ui.setStatus(key, text);
}

export function setTaskStatus(host: Host, text: string | undefined): void {
  if (host.isLive) setStatus(host, 'pi-palette-tasks', text && host.ctx.ui.theme.fg('accent', text));
}

/** Keeps a line in pi's footer, through session switches. Call the returned function when `text()` has changed. */
export function footerNote(host: Host, key: string, text: () => string | undefined): () => void {
  let shown: string | undefined;
  const update = (): void => {
    if (!host.isLive) return;
    const wanted = text();
    if (wanted !== shown) setStatus(host, key, (shown = wanted));
  };
  host.on('settled', () => {
    shown = undefined;
    update();
  });
  return update;
}
