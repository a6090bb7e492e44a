import { setImmediate } from 'node:timers/promises';
import { createReadBuffer } from './lines';

const SLICE_MS = 5;
const PROGRESS_INTERVAL_MS = 100;
/** Enough to overlap reading with scanning, and to get past one huge file; one of Node's four I/O threads stays free. */
const READERS = 3;

/** Tells a synchronous loop when to let pi's event loop run. */
export class Pacer {
  private since = performance.now();

  constructor(private readonly signal?: AbortSignal) {}

  get due(): boolean {
    return performance.now() - this.since > SLICE_MS;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.since = performance.now();
  }
}

/** Reports the first change at once and later ones at intervals. It has no timer: call `tick` as work goes on. */
export class Progress {
  private nextAt = 0;
  private pending = false;

  constructor(private readonly report: () => void) {}

  changed(): void {
    this.pending = true;
    this.tick();
  }

  tick(): void {
    if (!this.pending || performance.now() < this.nextAt) return;
    this.pending = false;
    this.report();
    this.nextAt = performance.now() + PROGRESS_INTERVAL_MS;
  }
}

/** Reads a few items at a time, in order. Settles only when every reader has stopped and closed its file. */
export async function readEach<T>(
  items: T[],
  signal: AbortSignal,
  read: (item: T, buffer: Buffer, index: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const reader = async (): Promise<void> => {
    const buffer = createReadBuffer();
    for (const [index, item] of queue) {
      signal.throwIfAborted();
      await read(item, buffer, index);
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: Math.min(READERS, items.length) }, reader));
  signal.throwIfAborted();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
