import { type Snapshot, takeSnapshot, unloaded } from './snapshot';

export const MIB = 2 ** 20;
export const OVER_BUDGET = 'past the memory limit for one run';
/** Few enough to leave Node's file threads free for pi. */
const READS_AT_ONCE = 8;

export function sizeOf(snapshot: Snapshot): number {
  return snapshot.kind === 'text' ? snapshot.bytes.length : 0;
}

/** A limit on the contents held in memory. Past it, a file is still known to have changed. */
export class Budget {
  constructor(public left: number) {}

  keep(snapshot: Snapshot): Snapshot {
    if (sizeOf(snapshot) > this.left) return unloaded(OVER_BUDGET, snapshot.stamp, snapshot.changedAt);
    this.left -= sizeOf(snapshot);
    return snapshot;
  }

  /** `wanted` leaves a file out before it counts against the limit. */
  async read(
    files: string[],
    wanted: (file: string, snapshot: Snapshot) => boolean = () => true,
  ): Promise<Map<string, Snapshot>> {
    const snapshots = new Map<string, Snapshot>();
    const queue = files.values();
    const work = async (): Promise<void> => {
      for (const file of queue) {
        const snapshot = await takeSnapshot(file);
        if (wanted(file, snapshot)) snapshots.set(file, this.keep(snapshot));
      }
    };
    await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
    return snapshots;
  }
}
