import { setImmediate as nextTurn } from 'node:timers/promises';

const WAIT_LIMIT_MS = 20_000;

/** Holds requests while pi is between two sessions, and lets them through in the order they came. */
export class Gate {
  private holds = 0;
  /** Each is called with a problem if it will never be let through. */
  private readonly waiting: ((problem?: string) => void)[] = [];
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
        enter('pi is still switching sessions or reloading. See whether its terminal asks something.');
      }, WAIT_LIMIT_MS);
      const enter = (problem?: string): void => {
        clearTimeout(timer);
        if (problem) reject(new Error(problem));
        else resolve();
      };
      this.waiting.push(enter);
    });
  }

  turnAway(problem: string): void {
    for (const enter of this.waiting.splice(0)) enter(problem);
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
