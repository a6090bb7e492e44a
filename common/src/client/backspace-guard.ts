/** Longer than the gap between a held key's repeats, shorter than that between two taps. */
const REPEAT_GAP_MS = 110;
/** Once the key is known to be held, a gap this long is still put down to a slow machine or link. */
const STALL_MS = 350;

/** Tells a tap on Backspace from a held key, so that clearing a query does not run on through the pages. */
export class BackspaceGuard {
  private lastDeletion = -Infinity;
  private held = false;
  private timer: NodeJS.Timeout | undefined;

  /** The query changed. */
  edited(shortened: boolean): void {
    this.cancel();
    const now = performance.now();
    this.held = shortened && now - this.lastDeletion < (this.held ? STALL_MS : REPEAT_GAP_MS);
    this.lastDeletion = shortened ? now : -Infinity;
  }

  /** Backspace on an empty query. The first repeat comes late and looks like a tap, until the second follows it. */
  pressed(goBack: () => void): void {
    this.edited(true);
    if (!this.held) this.timer = setTimeout(goBack, REPEAT_GAP_MS);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
