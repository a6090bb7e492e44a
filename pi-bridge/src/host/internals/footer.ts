import type { Theme } from '@earendil-works/pi-coding-agent';
import type { Host } from '../lifecycle/host';

export interface FooterFacts {
  theme: Theme;
  model: { provider: string; id: string; reasoning: boolean };
  thinking: Parameters<Theme['getThinkingBorderColor']>[0];
}

/** Replaces pi's footer with one that pi's own component draws and `restyle` changes, so that it lacks nothing. */
export class RestyledFooter {
  private shown = false;

  constructor(
    private readonly host: Host,
    private readonly restyle: (lines: string[], facts: FooterFacts) => string[],
  ) {}

  /** pi takes it down with each session. */
  show(): void {
    const objects = this.host.internals.get('footer');
    if (!objects) return;
    const { session, classes } = objects;
    this.host.ctx.ui.setFooter((_tui, theme, data) => {
      const footer = new classes.FooterComponent(session, data);
      this.shown = true;
      return {
        render: (width) => {
          footer.setAutoCompactEnabled(session.autoCompactionEnabled);
          const lines = footer.render(width);
          const { model, thinkingLevel: thinking } = session;
          return model ? this.restyle(lines, { theme, model, thinking }) : lines;
        },
        invalidate: () => footer.invalidate(),
        dispose: () => {
          this.shown = false;
        },
      };
    });
  }

  /** Leaves another extension's footer alone. */
  hide(): void {
    if (this.shown) this.host.ctx.ui.setFooter(undefined);
  }
}
