import type { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_CLIENTS } from '../listener';
import type { ServerOptions } from '../options';
import { LineBudget, linesOf } from './lines';
import { errorReply, type Reply, replyTo } from './requests';
import type { Suspension } from './suspension';

/** Resolves at once while there is room. A client that does not read its replies is not read from either. */
function send(socket: Socket, reply: Reply): Promise<void> {
  return new Promise((resolve) => {
    if (socket.write(`${JSON.stringify(reply)}\n`, () => resolve())) resolve();
  });
}

/** The clients of the inject socket. Each one's lines are answered one at a time, in order. */
export class Connections {
  private readonly sockets = new Set<Socket>();
  private readonly budget = new LineBudget();

  /** `refusal` says why this pi must not take a request now. */
  constructor(
    private readonly options: ServerOptions,
    private readonly suspension: Suspension,
    private readonly refusal: () => string | undefined,
  ) {}

  readonly accept = (socket: Socket): void => {
    socket.unref().on('error', () => undefined);
    if (this.sockets.size >= MAX_CLIENTS) {
      void send(socket, errorReply('Too many clients are connected.'));
      socket.destroySoon();
      return;
    }
    this.sockets.add(socket.on('close', () => this.sockets.delete(socket)));
    this.converse(socket).catch(() => socket.destroy());
  };

  closeAll(): void {
    for (const socket of this.sockets) socket.destroySoon();
  }

  private async converse(socket: Socket): Promise<void> {
    const chunks = socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    let isAbandoned = false;
    for await (const line of linesOf(chunks, this.budget)) {
      const readAt = performance.now();
      // However many lines have arrived, pi gets to draw and to read keys between two.
      await nextTurn();
      isAbandoned ||= await this.suspension.wasAbandoned(socket, readAt);
      const reply =
        line instanceof Error
          ? errorReply(line)
          : await replyTo(line, this.options, { refusal: this.refusal(), isAbandoned });
      if (reply && socket.writable) await send(socket, reply);
    }
    socket.end();
  }
}
