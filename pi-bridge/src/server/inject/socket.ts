import path from 'node:path';
import { messageOf } from '../../protocol/errors';
import type { InstanceRecord } from '../../protocol/record';
import { socketOwner } from '../../storage/inject-socket';
import { readInstances } from '../../storage/instances';
import { piHome, tildePath } from '../../storage/paths';
import type { ServerOptions } from '../server';
import { bind, type BoundSocket } from './bind';
import { Connections } from './connections';
import { Standby } from './standby';

/** The socket for raw clients. All pis share its path: the first serves it, and the others stand by. */
export class InjectSocket {
  private readonly chosenPath = process.env.PI_INJECTOR_SOCKET;
  private readonly path = path.resolve(this.chosenPath || piHome('injector.sock'));
  /** Undefined while closed. */
  private isOn: (() => boolean) | undefined;
  private served: { bound: BoundSocket; connections: Connections } | undefined;
  private standby: Standby | undefined;
  private problem: string | undefined;
  private attempts = Promise.resolve();

  constructor(
    private readonly options: ServerOptions,
    private readonly onChange: () => void,
  ) {}

  get advertised(): InstanceRecord['injectSocket'] {
    return this.served && { path: this.path, file: this.served.bound.file };
  }

  /** Does nothing when already open. */
  open(isOn: () => boolean): void {
    if (this.isOn) return;
    this.isOn = isOn;
    void this.restart();
  }

  /** Listens afresh, if the path is ours or free. Never rejects. */
  restart(): Promise<void> {
    return (this.attempts = this.attempts.then(() => this.take()).catch(this.report));
  }

  close(): void {
    this.standby?.stop();
    this.served?.bound.close();
    this.served?.connections.closeAll();
    this.isOn = this.standby = this.served = this.problem = undefined;
    this.onChange();
  }

  status(): string {
    const where = tildePath(this.path);
    if (!this.isOn) return 'switched off in Palette Settings';
    if (this.problem) return this.problem;
    if (this.served?.bound.isInPlace) return `listening on ${where}`;
    const owner = socketOwner(readInstances().local, this.path);
    if (owner) return `${where} belongs to the pi in ${tildePath(owner.cwd)} (pid ${owner.pid})`;
    return `no pi serves ${where}; /inject-restart takes it if it is free`;
  }

  private async take(): Promise<void> {
    if (!this.isOn?.()) {
      this.close();
      return;
    }
    const previous = this.served;
    const connections = new Connections(this.options);
    const bound = await bind(this.path, connections.accept, previous?.bound);
    this.standby?.stop();
    this.standby = this.problem = undefined;
    this.served = bound && { bound, connections };
    previous?.bound.close();
    // Not at once: one of them may have asked for this restart, and waits for its reply.
    if (previous) setTimeout(() => previous.connections.closeAll(), 100).unref();
    if (!(this.isOn as unknown)) this.close();
    else if (bound) this.onChange();
    else this.standBy();
  }

  private standBy(): void {
    this.onChange();
    this.standby = new Standby(this.path, (folder) => {
      // In any other folder, the scripts that fed the last owner would now reach the wrong project.
      this.options.palette.environment
        .ready()
        .then(() => (this.options.whereabouts()?.cwd === folder ? this.restart() : undefined))
        .catch(() => undefined);
    });
  }

  private readonly report = (error: unknown): void => {
    this.problem = `cannot listen on ${tildePath(this.path)}: ${messageOf(error)}`;
    if (process.platform === 'win32' && !this.chosenPath) return;
    this.options.terminal.surface.notify({ message: `Inject socket: ${this.problem}.`, level: 'warning' });
  };
}
