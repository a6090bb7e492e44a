/** Longer than the gap between a held key's repeats, shorter than that between two taps. */
const REPEAT_GAP_MS = 110;

/** Tells a tap on Backspace from a held key, so that clearing a query does not run on through the pages. */
export class BackspaceGuard {
  private lastDeletion = -Infinity;
  private timer: NodeJS.Timeout | undefined;

  /** The query changed. */
  edited(shortened: boolean): void {
    this.cancel();
    this.lastDeletion = shortened ? performance.now() : -Infinity;
  }

  /** Backspace on an empty query. The first repeat comes late and looks like a tap, until the second follows it. */
  pressed(goBack: () => void): void {
    const repeated = performance.now() - this.lastDeletion < REPEAT_GAP_MS;
    this.edited(true);
    if (!repeated) this.timer = setTimeout(goBack, REPEAT_GAP_MS);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
