import { randomBytes } from 'node:crypto';
import { messageOf } from '../../../common/src/protocol/errors';
import { stateChanged } from '../../../common/src/protocol/methods';
import type { PiLocation } from '../../../common/src/protocol/state';
import { plural } from '../../../common/src/protocol/text';
import { PRODUCT_VERSION, PROTOCOL_VERSION } from '../../../common/src/protocol/version';
import { machineId, publishRecord, withdrawRecord } from '../../../common/src/storage/instances';
import { InjectSocket } from './inject/socket';
import { listen, type Listener } from './listener';
import type { ServerOptions } from './options';

/** Both servers and the record that advertises them. One for each pi process, across all its sessions. */
export class BridgeServer {
  readonly socket: InjectSocket;
  private readonly id = `${String(process.pid)}-${randomBytes(4).toString('hex')}`;
  private listener: Listener | undefined;
  private starting: Promise<void> | undefined;
  private published: { serialised: string; cwd: string } | undefined;
  private publishFailed = false;
  private pushed = '';

  constructor(private readonly options: ServerOptions) {
    this.socket = new InjectSocket(options, () => this.update());
  }

  /** Does nothing when already started. Failures are reported in pi's terminal. */
  start(): Promise<void> {
    return (this.starting ??= listen(async () => {
      const { serve } = await import('./serve');
      return (socket) => {
        serve(socket, this.options);
      };
    }).then((listener) => {
      this.listener = listener;
      process.off('exit', this.stop).on('exit', this.stop);
      this.update();
    }, this.report));
  }

  /** Moves to a new port with new secrets. Editors find it through the record. */
  async restart(): Promise<void> {
    await this.socket.restart({ isGiven: true });
    await this.starting;
    const previous = this.listener;
    this.starting = undefined;
    await this.start();
    // A turn later, when the client that asked for this has had its answer.
    if (previous !== this.listener) setImmediate(() => previous?.close());
  }

  status(): string {
    const { listener } = this;
    const link = listener ? `127.0.0.1:${listener.port}, ${plural(listener.clientCount(), 'client')}` : 'not listening';
    return `Editors and pi-inject: ${link}\nInject socket: ${this.socket.status()}`;
  }

  readonly stop = (): void => {
    process.off('exit', this.stop);
    this.listener?.close();
    this.listener = this.starting = undefined;
    this.socket.close();
    this.withdraw();
  };

  /** Brings the record and the attached editors up to date. */
  update(): void {
    const location = this.options.location();
    if (!location || !this.listener) return;
    this.publish(this.listener, location);
    const { editors } = this.options.palette;
    const state = editors.count > 0 ? this.options.state() : undefined;
    const serialised = JSON.stringify(state ?? null);
    if (state && serialised !== this.pushed) editors.notify(stateChanged, state);
    this.pushed = serialised;
  }

  private publish({ port, token, proof }: Listener, location: PiLocation): void {
    const { advertised: injectSocket } = this.socket;
    const serialised = JSON.stringify([port, location, injectSocket]);
    if (serialised === this.published?.serialised) return;
    try {
      const versions = { protocol: PROTOCOL_VERSION, version: PRODUCT_VERSION };
      publishRecord({
        id: this.id,
        ...versions,
        ...this.options.compatibility,
        port,
        token,
        proof,
        pid: process.pid,
        machine: machineId(),
        ...location,
        injectSocket,
      });
      this.published = { serialised, cwd: location.cwd };
      this.publishFailed = false;
    } catch (error) {
      // Under the folder that it has left, this pi would be sent what is meant for another project.
      if (this.published?.cwd !== location.cwd) this.withdraw();
      // Every update tries again, but the user is told once.
      if (!this.publishFailed) this.report(error);
      this.publishFailed = true;
    }
  }

  private withdraw(): void {
    withdrawRecord(this.id);
    this.published = undefined;
  }

  private readonly report = (error: unknown): void => {
    this.options.terminal.surface.notify({
      message: `Editors and pi-inject may not find this pi. ${messageOf(error)}`,
      level: 'warning',
    });
  };
}
