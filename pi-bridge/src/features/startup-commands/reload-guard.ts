import { AsyncLocalStorage } from 'node:async_hooks';

/** How long after the last command has returned a timer of its own can still be traced to it. */
const TRACE_MS = 10_000;

/** Keeps a listed command that reloads pi, by whatever route, out of the run that its own reload causes. */
export class ReloadGuard {
  private readonly reloaders = new Set<number>();
  private origin: AsyncLocalStorage<number> | undefined;

  /** Call as a reload begins. One that the user asked for runs the whole list again. */
  reloading(): void {
    const position = this.origin?.getStore();
    if (position === undefined) this.reloaders.clear();
    else this.reloaders.add(position);
  }

  /** Starts the commands in order, waiting for none. `run` must not reject. */
  dispatch<Command extends { position: number }>(commands: Command[], run: (command: Command) => Promise<void>): void {
    const origin = (this.origin = new AsyncLocalStorage<number>());
    const runs = commands
      .filter(({ position }) => !this.reloaders.has(position))
      .map((command) => origin.run(command.position, run, command));
    // Tracing slows every promise in pi, so it ends.
    void Promise.all(runs).then(() => setTimeout(() => origin.disable(), TRACE_MS).unref());
  }
}
