import type { Component, Focusable, OverlayHandle, OverlayOptions } from '@earendil-works/pi-tui';
import { guardTopOverlay, leaveOverlayStack, renderAtOnce } from '../internals/screen';
import type { Host } from '../lifecycle/host';
import type { Renderer } from './renderer';

export interface OverlayContent {
  render(width: number, renderer: Renderer, focused: boolean): string[];
  handleInput(data: string): void;
}

/**
 * An overlay that keeps the keyboard until it is closed. It goes straight to the renderer, because `ui.custom`
 * would count as a dialog that pi waits for, and on 0.73 closes whichever overlay is on top.
 */
export class Overlay implements Component, Focusable {
  /** The one that has the keyboard, if any. */
  static focused: Overlay | undefined;
  private handle: OverlayHandle | undefined;

  private readonly unwrap: () => void;

  constructor(
    private readonly host: Host,
    readonly renderer: Renderer,
    private readonly content: OverlayContent,
    private readonly layout: OverlayOptions,
  ) {
    this.handle = renderer.tui.showOverlay(this, layout);
    this.unwrap = guardTopOverlay(host, (hideTop) => this.stepAside(hideTop));
  }

  get focused(): boolean {
    return Overlay.focused === this;
  }

  set focused(focused: boolean) {
    if (focused || this.focused) Overlay.focused = focused ? this : undefined;
    if (focused) return;
    Promise.resolve()
      .then(() => this.reclaimFocus())
      .catch(() => undefined);
  }

  render(width: number): string[] {
    return this.content.render(width, this.renderer, this.focused);
  }

  handleInput(data: string): void {
    this.content.handleInput(data);
  }

  invalidate(): void {
    // Every frame is drawn afresh.
  }

  redraw(): void {
    this.renderer.tui.requestRender();
    renderAtOnce(this.host);
  }

  close(): void {
    this.unwrap();
    this.hide();
  }

  private hide(): void {
    leaveOverlayStack(this.host, this);
    this.handle?.hide();
    this.handle = undefined;
    this.focused = false;
  }

  /**
   * A dialog takes the keyboard when it opens, so an Enter meant for us could answer a permission question.
   * Showing the overlay anew takes the keyboard back, and makes that dialog the one to get it after us.
   */
  private reclaimFocus(): void {
    if (this.handle && !this.focused) this.stepAside(() => undefined);
  }

  private stepAside(meanwhile: () => unknown): void {
    this.hide();
    meanwhile();
    this.handle = this.renderer.tui.showOverlay(this, this.layout);
  }
}
