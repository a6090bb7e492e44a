import { randomBytes } from 'node:crypto';
import type { Palette } from '../palette/palette';
import { messageOf } from '../protocol/errors';
import type { Notice } from '../protocol/interaction';
import { stateChanged } from '../protocol/methods';
import type { PiState, Whereabouts } from '../protocol/state';
import { PRODUCT_VERSION, PROTOCOL_VERSION } from '../protocol/version';
import { machineId, publishRecord, withdrawRecord } from '../storage/instances';
import { listen, type Listener } from './listener';

export interface ServerOptions {
  palette: Palette;
  /** Undefined while pi is between sessions. */
  whereabouts: () => Whereabouts | undefined;
  state: () => PiState;
  notifyInTerminal: (notice: Notice) => void;
}

/** The WebSocket server and the record that advertises it. One for each pi process, across all its sessions. */
export class BridgeServer {
  private readonly id = `${String(process.pid)}-${randomBytes(4).toString('hex')}`;
  private listener: Listener | undefined;
  private starting: Promise<void> | undefined;
  private published = '';
  private pushed = '';

  constructor(private readonly options: ServerOptions) {}

  get port(): number | undefined {
    return this.listener?.port;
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
      process.on('exit', this.stop);
      this.update();
    }, this.report));
  }

  readonly stop = (): void => {
    process.off('exit', this.stop);
    withdrawRecord(this.id);
    this.listener?.close();
    this.listener = this.starting = undefined;
    this.published = '';
  };

  /** Brings the record and the attached editors up to date. */
  update(): void {
    const whereabouts = this.options.whereabouts();
    if (!whereabouts || !this.listener) return;
    this.publish(this.listener, whereabouts);
    const { editors } = this.options.palette;
    const state = editors.count > 0 ? this.options.state() : undefined;
    const serialised = JSON.stringify(state ?? null);
    if (state && serialised !== this.pushed) editors.notify(stateChanged, state);
    this.pushed = serialised;
  }

  private publish({ port, token, proof }: Listener, whereabouts: Whereabouts): void {
    const serialised = JSON.stringify(whereabouts);
    if (serialised === this.published) return;
    this.published = serialised;
    try {
      const versions = { protocol: PROTOCOL_VERSION, version: PRODUCT_VERSION };
      publishRecord({
        id: this.id,
        ...versions,
        port,
        token,
        proof,
        pid: process.pid,
        machine: machineId(),
        ...whereabouts,
      });
    } catch (error) {
      this.report(error);
    }
  }

  private readonly report = (error: unknown): void => {
    this.options.notifyInTerminal({ message: `Editors cannot find this pi. ${messageOf(error)}`, level: 'warning' });
  };
}
