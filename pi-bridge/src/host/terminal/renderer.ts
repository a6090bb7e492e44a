import type { ExtensionContext, Theme } from '@earendil-works/pi-coding-agent';
import type { TUI } from '@earendil-works/pi-tui';

const PROBE = 'pi-palette-probe';

/** Both outlive every session, and the theme follows the user's choice. */
export interface Renderer {
  tui: TUI;
  theme: Theme;
}

/** Undefined outside pi's terminal. pi hands its renderer only to the factory of a component, and only there. */
export function findRenderer(ctx: ExtensionContext): Renderer | undefined {
  const { mode = 'tui' } = ctx as Partial<ExtensionContext>;
  if (mode !== 'tui') return undefined;
  let renderer: Renderer | undefined;
  ctx.ui.setWidget(PROBE, (tui, theme) => {
    renderer = { tui, theme };
    return { render: () => [], invalidate: () => undefined };
  });
  if (renderer) ctx.ui.setWidget(PROBE, undefined);
  return renderer;
}
