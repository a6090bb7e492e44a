import { Agent } from 'node:http';
import { WebSocket } from 'ws';
import { Channel } from '../protocol/channel';
import {
  actOnPage,
  closePage,
  pageChanged,
  type ParamsOf,
  runAction,
  type ScriptOutcome,
  searchPage,
} from '../protocol/methods';
import type { PageResult } from '../protocol/pages';
import type { PaletteApi } from '../protocol/palette-api';
import type { InstanceRecord } from '../protocol/record';
import { MAX_MESSAGE_BYTES, PROOF_HEADER } from '../protocol/version';
import { notThatPi, unreachable } from './ping';
import { versionProblem } from './versions';

const HANDSHAKE_TIMEOUT_MS = 5000;

/** Room for the JSON-RPC envelope around the parameters. */
const ENVELOPE_BYTES = 200;

/** A connection to one running pi. */
export class Link implements PaletteApi {
  private readonly pageListeners = new Set<(view: string) => void>();

  private constructor(
    readonly record: InstanceRecord,
    readonly channel: Channel,
  ) {
    channel.onNotification(pageChanged, ({ view }) => {
      for (const listener of this.pageListeners) listener(view);
    });
  }

  /** Resolves only when the listener has proved to be the pi in the record: a dead pi's port can be reused. */
  static connect(record: InstanceRecord): Promise<Link> {
    return new Promise((resolve, reject) => {
      const problem = versionProblem(record);
      if (problem) throw new Error(problem);
      const socket = new WebSocket(`ws://127.0.0.1:${record.port}`, {
        headers: { authorization: `Bearer ${record.token}` },
        // An agent of our own, because the global one may follow proxy settings.
        agent: new Agent(),
        handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
        perMessageDeflate: false,
      });
      socket.on('error', (error) => reject(unreachable(record, error)));
      socket.on('upgrade', ({ headers }) => {
        if (headers[PROOF_HEADER] === record.proof) return;
        reject(notThatPi(record));
        socket.terminate();
      });
      socket.on('open', () => resolve(new Link(record, new Channel(socket))));
    });
  }

  async run(params: ParamsOf<typeof runAction>): Promise<ScriptOutcome> {
    const bytes = Buffer.byteLength(JSON.stringify(params)) + ENVELOPE_BYTES;
    if (bytes > MAX_MESSAGE_BYTES) {
      const mebibytes = (size: number): string => `${Math.ceil((size / 2 ** 20) * 10) / 10} MiB`;
      throw new Error(`Too large to send: ${mebibytes(bytes)}, and the limit is ${mebibytes(MAX_MESSAGE_BYTES)}.`);
    }
    return this.channel.request(runAction, params);
  }

  search(params: ParamsOf<typeof searchPage>): Promise<PageResult> {
    return this.channel.request(searchPage, params);
  }

  act(params: ParamsOf<typeof actOnPage>): Promise<ScriptOutcome> {
    return this.channel.request(actOnPage, params);
  }

  close(view: string): void {
    this.channel.notify(closePage, { view });
  }

  onPageChanged(listener: (view: string) => void): () => void {
    this.pageListeners.add(listener);
    return () => this.pageListeners.delete(listener);
  }
}
