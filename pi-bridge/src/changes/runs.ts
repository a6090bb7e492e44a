import { MIB, sizeOf } from './budget';
import { type Change, Recording, type Run } from './recording';

const MAX_RUNS = 20;
const MAX_BYTES = 64 * MIB;

/** The run under way, and the latest ones that changed files. They last as long as pi's process. */
export class Runs {
  current: Recording | undefined;
  /** The run that ended last, even if it changed nothing. */
  last: Run | undefined;
  private kept: Run[] = [];
  private count = 0;
  private finishing: Promise<unknown> = Promise.resolve();
  /** The files of each revert that can still be undone, oldest first. */
  private reverts: Change[][] = [];

  start(prompt: string, cwd: string): Recording {
    return (this.current = new Recording(++this.count, prompt, cwd));
  }

  finish(recording: Recording): Promise<void> {
    this.current = undefined;
    const finished = Promise.all([recording.compare(), this.finishing]).then(([run]) => this.keep(run));
    return (this.finishing = finished);
  }

  /** Newest first. */
  async all(): Promise<Run[]> {
    await this.finishing;
    return this.kept;
  }

  /** By default the newest with changes, which may be the one under way. */
  async find(id?: number): Promise<Run | undefined> {
    const { current } = this;
    if (current && (id ?? current.run.id) === current.run.id) {
      const run = await current.compare();
      if (id !== undefined || run.changes.length > 0) return run;
    }
    const run = (await this.all()).find((candidate) => (id ?? candidate.id) === candidate.id);
    if (run || id === undefined) return run;
    throw new Error(`Run ${id} changed no files, or is no longer kept.`);
  }

  /** False for a change of a run that has been dropped, or that was still under way. */
  keeps(change: Change): boolean {
    return this.kept.some(({ changes }) => changes.includes(change));
  }

  noteRevert(changes: Change[]): void {
    this.reverts = [...this.reverts.map((files) => files.filter((file) => !changes.includes(file))), changes];
  }

  latestRevert(): Change[] {
    return this.reverts.map((files) => files.filter(({ reverted }) => reverted)).findLast(({ length }) => length) ?? [];
  }

  private keep(run: Run): void {
    this.last = run;
    if (run.changes.length === 0) return;
    let bytes = 0;
    this.kept = [run, ...this.kept].slice(0, MAX_RUNS).filter(({ changes }) => {
      for (const { before, after } of changes) bytes += sizeOf(before) + sizeOf(after);
      return bytes <= MAX_BYTES;
    });
    this.reverts = this.reverts.filter(([change]) => change && this.keeps(change));
  }
}
