import { EventEmitter } from 'node:events';
import { type FSWatcher, watch } from 'node:fs';
import { messageOf } from '../protocol/errors';
import { attachEditor, stateChanged } from '../protocol/methods';
import type { InstanceRecord } from '../protocol/record';
import type { PiState } from '../protocol/state';
import { instancesDir, readInstances } from '../storage/instances';
import { makePrivateFolder } from '../storage/private-folder';
import type { Link } from './link';

/** A killed pi is still a process for a moment after its socket closes, so a failed connection is tried again. */
const RETRY_DELAYS_MS = [100, 500, 2000, 10_000];

export class RunningPi {
  constructor(
    readonly link: Link,
    public state: PiState,
  ) {}

  get id(): string {
    return this.link.record.id;
  }

  get cwd(): string {
    return this.state.cwd;
  }
}

interface Events {
  /** A pi came, went or changed its state. */
  change: [];
  /** The moment to register handlers for what the bridge may send. */
  connected: [Link];
  problem: [message: string];
}

/** Stays attached to every pi on this machine, by watching their records. */
export class RunningPis extends EventEmitter<Events> {
  /** Why each advertised pi that is not attached could not be reached. */
  readonly problems = new Map<string, string>();
  private readonly attached = new Map<string, RunningPi>();
  private readonly attempts = new Map<string, Promise<void>>();
  private readonly failures = new Map<string, number>();
  private watcher: FSWatcher | undefined;
  private retry: NodeJS.Timeout | undefined;
  private disposed = false;

  get all(): RunningPi[] {
    return [...this.attached.values()];
  }

  /** Reads the records now, and resolves when every pi among them is attached or has failed to. Never rejects. */
  async refresh(): Promise<void> {
    if (this.disposed) return;
    let records: InstanceRecord[] = [];
    try {
      records = readInstances().local;
      this.watch();
    } catch (error) {
      this.emit('problem', `Cannot watch for running pis: ${messageOf(error)}`);
    }
    for (const id of this.problems.keys()) if (!records.some((record) => record.id === id)) this.problems.delete(id);
    for (const record of records) {
      if (this.attached.has(record.id) || this.attempts.has(record.id)) continue;
      this.attempts.set(
        record.id,
        this.attach(record).finally(() => this.attempts.delete(record.id)),
      );
    }
    // One that has failed before, such as a suspended pi, must not hold up every command.
    await Promise.all([...this.attempts].flatMap(([id, attempt]) => (this.problems.has(id) ? [] : attempt)));
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.retry);
    this.watcher?.close();
    for (const { link } of this.all) link.channel.close();
  }

  private watch(): void {
    if (this.watcher) return;
    makePrivateFolder(instancesDir());
    const onEvent = (_event: unknown, name?: string | null): void => {
      if (name?.includes('.json.')) return;
      // Anything but a record means that the folder itself went, and the watch with it.
      if (!name?.endsWith('.json')) {
        this.watcher?.close();
        this.watcher = undefined;
      }
      void this.refresh();
    };
    this.watcher = watch(instancesDir(), onEvent).on('error', onEvent);
    // A pi may have started between the reading and the watching.
    setImmediate(() => void this.refresh());
  }

  private async attach(record: InstanceRecord): Promise<void> {
    const { id } = record;
    let link: Link | undefined;
    try {
      link = await (await import('./link')).Link.connect(record);
      if (this.disposed) throw new Error('The window is closing.');
      this.emit('connected', link);
      this.follow(new RunningPi(link, await link.channel.request(attachEditor, {})));
    } catch (error) {
      link?.channel.close();
      this.problems.set(id, messageOf(error));
      this.emit('problem', messageOf(error));
      this.retryLater(id);
    }
  }

  private follow(pi: RunningPi): void {
    const { channel } = pi.link;
    channel.closed.throwIfAborted();
    channel.onNotification(stateChanged, (state) => {
      pi.state = state;
      this.emit('change');
    });
    channel.closed.addEventListener('abort', () => {
      this.attached.delete(pi.id);
      this.emit('change');
      this.retryLater(pi.id);
    });
    this.attached.set(pi.id, pi);
    this.problems.delete(pi.id);
    this.failures.delete(pi.id);
    this.emit('change');
  }

  private retryLater(id: string): void {
    const failures = this.failures.get(id) ?? 0;
    this.failures.set(id, failures + 1);
    const delay = RETRY_DELAYS_MS[failures];
    if (delay === undefined || this.disposed) return;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => void this.refresh(), delay);
  }
}
