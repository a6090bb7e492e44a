import { AsyncLocalStorage } from 'node:async_hooks';
import type { Host } from '../lifecycle/host';
import { wrapMethod } from './wrap-method';

/** Where a command hands over to pi: a run, a compaction, or the start of every extension. */
const CALLS_INTO_PI = ['prompt', 'sendCustomMessage', 'compact', 'bindExtensions', 'reload'];

/** Tells which command, if any, the code that is running now belongs to. */
export class CommandOrigins<Origin> {
  private readonly storage = new AsyncLocalStorage<{ origin: Origin } | undefined>();
  private readonly running = new Set<{ origin: Origin }>();
  private unwrap: (() => void)[] = [];

  constructor(private readonly host: Host) {}

  /** Undefined in what a command has left to pi, and in what it leaves behind when it returns. */
  get current(): Origin | undefined {
    const command = this.storage.getStore();
    return command && this.running.has(command) ? command.origin : undefined;
  }

  async run(origin: Origin, work: () => Promise<void>): Promise<void> {
    const sessions = this.host.internals.get('commandOrigin')?.classes.AgentSession.prototype;
    if (!sessions) return work();
    if (this.running.size === 0) {
      const leave = (proceed: () => unknown): unknown => this.storage.run(undefined, proceed);
      this.unwrap = CALLS_INTO_PI.map((name) => wrapMethod(sessions, name, leave));
    }
    const command = { origin };
    this.running.add(command);
    try {
      await this.storage.run(command, work);
    } finally {
      this.running.delete(command);
      if (this.running.size === 0) {
        for (const undo of this.unwrap) undo();
        // While it is enabled, every promise in pi pays for it.
        this.storage.disable();
      }
    }
  }
}
