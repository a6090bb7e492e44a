import type { Host } from '../lifecycle/host';

/** Keeps a line in pi's footer, through session switches. Call the returned function when `text()` has changed. */
export function footerNote(host: Host, key: string, text: () => string | undefined): () => void {
  let shown: string | undefined;
  const update = (): void => {
    if (!host.isLive) return;
    const wanted = text();
    if (wanted !== shown) host.ctx.ui.setStatus(key, (shown = wanted));
  };
  host.on('settled', () => {
    shown = undefined;
    update();
  });
  return update;
}
