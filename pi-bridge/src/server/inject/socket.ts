import path from 'node:path';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { InstanceRecord } from '../../../../common/src/protocol/record';
import { sentences } from '../../../../common/src/protocol/text';
import { socketAmbiguity, socketOwner } from '../../../../common/src/storage/inject-socket';
import { otherPis, readInstances } from '../../../../common/src/storage/instances';
import { piHome, tildePath } from '../../../../common/src/storage/paths';
import type { ServerOptions } from '../options';
import { bind, type BoundSocket } from './bind';
import { Connections } from './connections';
import { Standby } from './standby';
import { Suspension } from './suspension';

/** The socket for raw clients. All pis share its path: the first serves it, and the others stand by. */
export class InjectSocket {
  private readonly chosenPath = process.env.PI_INJECTOR_SOCKET;
  private readonly path = path.resolve(this.chosenPath || piHome('injector.sock'));
  /** Undefined while closed. */
  private isOn: (() => boolean) | undefined;
  private served: { bound: BoundSocket; connections: Connections; takenIn: string; wasGiven: boolean } | undefined;
  private standby: Standby | undefined;
  private problem: string | undefined;
  private attempts = Promise.resolve();
  private readonly suspension = new Suspension();
  /** pi's folder as last seen. */
  private cwd = '';

  constructor(
    private readonly options: ServerOptions,
    private readonly onChange: () => void,
  ) {}

  get advertised(): InstanceRecord['injectSocket'] {
    if (!this.served) return undefined;
    const { bound, takenIn, wasGiven } = this.served;
    return { path: this.path, file: bound.file, ...(!this.chosenPath && { takenIn, wasGiven }) };
  }

  /** Does nothing when already open. */
  open(isOn: () => boolean): void {
    if (this.isOn) return;
    this.isOn = isOn;
    this.suspension.watch();
    void this.restart();
  }

  /** Listens afresh, if the path is ours or free. When the user gives it to this pi, also if another pi has it. Never rejects. */
  restart({ isGiven = false } = {}): Promise<void> {
    return (this.attempts = this.attempts.then(() => this.take(isGiven)).catch(this.report));
  }

  close(): void {
    this.suspension.stop();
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
    if (this.served?.bound.isInPlace)
      return sentences(
        `listening on ${where}`,
        this.refusal() && 'It refuses requests, which could mean another project, until you type /inject-restart',
      );
    const owner = socketOwner(readInstances().local, this.path);
    if (owner) return `${where} belongs to the pi in ${tildePath(owner.cwd)} (pid ${owner.pid})`;
    return `no pi serves ${where}; /inject-restart takes it if it is free`;
  }

  private folder(): string {
    return (this.cwd = this.options.location()?.cwd ?? this.cwd);
  }

  private readonly refusal = (): string | undefined => {
    const { advertised: injectSocket } = this;
    if (!injectSocket) return 'This pi no longer has the socket. Connect again.';
    return socketAmbiguity({ pid: process.pid, cwd: this.folder(), injectSocket }, otherPis());
  };

  private async take(isGiven: boolean): Promise<void> {
    if (!this.isOn?.()) {
      this.close();
      return;
    }
    const previous = this.served;
    const connections = new Connections(this.options, this.suspension, this.refusal);
    const mayReplace = (): boolean =>
      Boolean(previous?.bound.isInPlace) || (isGiven && socketOwner(otherPis(), this.path) !== undefined);
    const bound = await bind(this.path, connections.accept, mayReplace);
    this.standby?.stop();
    this.standby = this.problem = undefined;
    this.served = bound && { bound, connections, takenIn: this.folder(), wasGiven: isGiven };
    previous?.bound.close();
    // Not at once: one of them may have asked for this restart, and waits for its reply.
    if (previous) setTimeout(() => previous.connections.closeAll(), 100).unref();
    if (!(this.isOn as unknown)) this.close();
    else this.standBy();
  }

  /** The user has given the socket to another pi. */
  private readonly giveUp = (): void => {
    const { served } = this;
    if (!served) return;
    this.served = undefined;
    served.bound.close();
    served.connections.closeAll();
    this.onChange();
  };

  private standBy(): void {
    this.onChange();
    this.standby = new Standby(this.path, this.giveUp, (folder) => {
      // In any other folder, the scripts that fed the last owner would now reach the wrong project.
      this.options.palette.environment
        .ready()
        .then(() => (this.options.location()?.cwd === folder ? this.restart() : undefined))
        .catch(() => undefined);
    });
  }

  private readonly report = (error: unknown): void => {
    this.problem = `cannot listen on ${tildePath(this.path)}: ${messageOf(error)}`;
    if (process.platform === 'win32' && !this.chosenPath) return;
    this.options.terminal.surface.notify({ message: `Inject socket: ${this.problem}.`, level: 'warning' });
  };
}
