import type { ExtensionContext, Theme } from '@earendil-works/pi-coding-agent';
import type { TUI } from '@earendil-works/pi-tui';

const PROBE = 'pi-palette-probe';

/** Both outlive every session, and the theme follows the user's choice. */
export interface Stage {
  tui: TUI;
  theme: Theme;
}

/** Undefined outside pi's terminal. pi hands its renderer only to the factory of a component, and only there. */
export function stageOf(ctx: ExtensionContext): Stage | undefined {
  const { mode = 'tui' } = ctx as Partial<ExtensionContext>;
  if (mode !== 'tui') return undefined;
  let stage: Stage | undefined;
  ctx.ui.setWidget(PROBE, (tui, theme) => {
    stage = { tui, theme };
    return { render: () => [], invalidate: () => undefined };
  });
  if (stage) ctx.ui.setWidget(PROBE, undefined);
  return stage;
}
