import { setImmediate as nextTurn } from 'node:timers/promises';

const PATIENCE_MS = 20_000;

/** Holds requests while pi is between two sessions, and lets them through in the order they came. */
export class Gate {
  private holds = 0;
  private readonly waiting: (() => void)[] = [];
  private admitting = false;

  get isOpen(): boolean {
    return this.holds === 0;
  }

  /** Returns the function that ends this hold; calling it twice is harmless. */
  hold(): () => void {
    let held = true;
    this.holds++;
    return () => {
      if (held) this.holds--;
      held = false;
      void this.admit();
    };
  }

  pass(): Promise<void> {
    if (this.isOpen && this.waiting.length === 0) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.splice(this.waiting.indexOf(enter), 1);
        reject(new Error('pi is still switching sessions or reloading. See whether its terminal asks something.'));
      }, PATIENCE_MS);
      const enter = (): void => {
        clearTimeout(timer);
        resolve();
      };
      this.waiting.push(enter);
    });
  }

  /** One request a turn, so that one which switches sessions again holds those behind it. */
  private async admit(): Promise<void> {
    if (this.admitting) return;
    this.admitting = true;
    while (this.isOpen && this.waiting.length > 0) {
      await nextTurn();
      if (this.holds === 0) this.waiting.shift()?.();
    }
    this.admitting = false;
  }
}
