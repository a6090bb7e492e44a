import type { Theme } from '@mariozechner/pi-coding-agent';
import type { Component, Focusable, OverlayHandle, OverlayOptions, TUI } from '@mariozechner/pi-tui';
import { wrapMethod } from '../internals/wrap-method';
import type { Host } from '../lifecycle/host';

const PROBE = 'pi-palette-overlay';

/** Both outlive every session, and the theme follows the user's choice. */
export interface Stage {
  tui: TUI;
  theme: Theme;
}

export interface OverlayContent {
  render(width: number, stage: Stage, focused: boolean): string[];
  handleInput(data: string): void;
}

interface StackEntry {
  component: Component;

  preFocus: Component | null;
}

function overlayStackOf(tui: TUI): StackEntry[] {
  return (tui as unknown as { overlayStack?: StackEntry[] }).overlayStack ?? [];
}

/** pi hands its renderer only to the factory of a component. */
export function stageOf(host: Host): Stage {
  const stages: Stage[] = [];
  const { ui } = host.ctx;
  ui.setWidget(PROBE, (tui, theme) => {
    stages.push({ tui, theme });
    return { render: () => [], invalidate: () => undefined };
  });
  ui.setWidget(PROBE, undefined);
  if (!stages[0]) throw new Error('This pi has no terminal to draw in.');
  return stages[0];
}

/**
 * An overlay that keeps the keyboard until it is closed. It goes straight to the renderer, because `ui.custom`
 * would count as a dialog that pi waits for, and on 0.73 closes whichever overlay is on top.
 */
export class Overlay implements Component, Focusable {
  private handle: OverlayHandle | undefined;
  private hasFocus = false;
  private readonly unwrap: () => void;

  constructor(
    readonly stage: Stage,
    private readonly content: OverlayContent,
    private readonly layout: OverlayOptions,
  ) {
    this.handle = stage.tui.showOverlay(this, layout);
    // 0.73 closes another extension's overlay by closing the top one, which is ours.
    this.unwrap = wrapMethod(stage.tui, 'hideOverlay', (hideTop) =>
      overlayStackOf(stage.tui).length > 1 ? this.stepAside(hideTop) : hideTop(),
    );
  }

  get focused(): boolean {
    return this.hasFocus;
  }

  set focused(focused: boolean) {
    this.hasFocus = focused;
    if (focused) return;
    Promise.resolve()
      .then(() => this.reclaimFocus())
      .catch(() => undefined);
  }

  render(width: number): string[] {
    return this.content.render(width, this.stage, this.hasFocus);
  }

  handleInput(data: string): void {
    this.content.handleInput(data);
  }

  invalidate(): void {
    // Every frame is drawn afresh.
  }

  /** Newer pi draws a key's frame at once, before our rows are ready, and would hold the next one back for 16 ms. */
  redraw(): void {
    const { tui } = this.stage;
    tui.requestRender();
    (tui as unknown as { requestImmediateRender?(): void }).requestImmediateRender?.();
  }

  close(): void {
    this.unwrap();
    this.hide();
  }

  private hide(): void {
    const [own, ...above] = this.stackFromHere();
    // 0.73 would hand the keyboard back to us when the overlay above closes.
    for (const entry of above) if (own && entry.preFocus === this) entry.preFocus = own.preFocus;
    this.handle?.hide();
    this.handle = undefined;
  }

  /**
   * A dialog takes the keyboard when it opens, so an Enter meant for us could answer a permission question.
   * Showing the overlay anew takes the keyboard back, and makes that dialog the one to get it after us.
   */
  private reclaimFocus(): void {
    if (this.handle && !this.hasFocus) this.stepAside(() => undefined);
  }

  private stepAside(meanwhile: () => unknown): void {
    this.hide();
    meanwhile();
    this.handle = this.stage.tui.showOverlay(this, this.layout);
  }

  private stackFromHere(): StackEntry[] {
    const overlayStack = overlayStackOf(this.stage.tui);
    const index = overlayStack.findIndex(({ component }) => component === this);
    return index === -1 ? [] : overlayStack.slice(index);
  }
}
