import { EventEmitter } from 'node:events';
import { type FSWatcher, watch } from 'node:fs';
import { messageOf } from '../protocol/errors';
import type { Outcome } from '../protocol/interaction';
import { attachEditor, type ParamsOf, type runAction, stateChanged } from '../protocol/methods';
import type { InstanceRecord } from '../protocol/record';
import type { PiState } from '../protocol/state';
import { instancesDir, readInstances } from '../storage/instances';
import { makePrivateFolder } from '../storage/private-folder';
import type { Link } from './link';
import { piName } from './pi-name';
import { suspendedAmong, suspendedProblem } from './suspended';

/** A killed pi is still a process for a moment after its socket closes, so a failed connection is tried again. */
const RETRY_DELAYS_MS = [100, 500, 2000, 10_000];

/** Nothing announces that a suspended process goes on. */
const SUSPENDED_POLL_MS = 1000;

export class RunningPi {
  isSuspended = false;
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

  get identity(): Pick<InstanceRecord, 'pid' | 'cwd' | 'sessionName'> {
    return { pid: this.link.record.pid, cwd: this.cwd, sessionName: this.state.sessionName };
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
  private poll: NodeJS.Timeout | undefined;
  private disposed = false;

  get all(): RunningPi[] {
    return [...this.attached.values()];
  }

  /** Undefined while it is the only pi. */
  nameOf(link: Link): string | undefined {
    const others = this.all.filter((pi) => pi.link !== link).map(({ identity }) => identity);
    const identity = this.all.find((pi) => pi.link === link)?.identity ?? link.record;
    return others.length > 0 ? piName(identity, others) : undefined;
  }

  /** With several pis, the text after the name of the one that it is about. */
  named(link: Link, text: string): string {
    const name = this.nameOf(link);
    return name === undefined ? text : `${name}: ${text}`;
  }

  /** Runs an action. With several pis, an error names this one. */
  async run(link: Link, params: ParamsOf<typeof runAction>): Promise<Outcome> {
    const pi = this.all.find((candidate) => candidate.link === link);
    if (pi?.isSuspended) throw new Error(suspendedProblem(pi.identity));
    try {
      return await link.run(params);
    } catch (error) {
      throw new Error(this.named(link, messageOf(error)), { cause: error });
    }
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
    const suspended = await suspendedAmong(records.map(({ pid }) => pid));
    this.markSuspended(suspended);
    for (const record of records) {
      if (this.attached.has(record.id) || this.attempts.has(record.id)) continue;
      if (suspended.includes(record.pid)) {
        this.problems.set(record.id, suspendedProblem(record));
        continue;
      }
      this.attempts.set(
        record.id,
        this.attach(record).finally(() => this.attempts.delete(record.id)),
      );
    }
    // One that has failed before must not hold up every command.
    await Promise.all([...this.attempts].flatMap(([id, attempt]) => (this.problems.has(id) ? [] : attempt)));
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.retry);
    clearTimeout(this.poll);
    this.watcher?.close();
    for (const { link } of this.all) link.channel.close();
  }

  private markSuspended(pids: number[]): void {
    const changed = this.all.filter((pi) => pi.isSuspended !== pids.includes(pi.link.record.pid));
    for (const pi of changed) pi.isSuspended = !pi.isSuspended;
    if (changed.length > 0) this.emit('change');
    clearTimeout(this.poll);
    if (pids.length > 0) this.poll = setTimeout(() => void this.refresh(), SUSPENDED_POLL_MS);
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
