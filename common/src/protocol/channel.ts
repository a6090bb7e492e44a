import { setMaxListeners } from 'node:events';
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type CancellationToken,
  CancellationTokenSource,
  createMessageConnection,
  type DataCallback,
  type Disposable,
  ErrorCodes,
  Message,
  type MessageConnection,
  ResponseError,
} from 'vscode-jsonrpc/node';
import type { WebSocket } from 'ws';
import { messageOf, validate } from './errors';
import type { Method } from './methods';

/** The error code of a request that was understood but could not be carried out. */
const REQUEST_FAILED = -32_000;

const SOCKET_CLOSED = '$/socketClosed';

class SocketReader extends AbstractMessageReader {
  constructor(private readonly socket: WebSocket) {
    super();
  }

  listen(deliver: DataCallback): Disposable {
    this.socket.on('message', (data: Buffer) => {
      try {
        const message = JSON.parse(data.toString()) as Message;
        if (![Message.isRequest, Message.isNotification, Message.isResponse].some((is) => is(message)))
          throw new Error();
        deliver(message);
      } catch {
        const error = { code: ErrorCodes.ParseError, message: 'The message is not a JSON-RPC object.' };
        this.socket.send(JSON.stringify({ jsonrpc: '2.0', id: null, error }));
      }
    });
    // Queued like a message, so that everything received before the close is still handled.
    this.socket.on('close', () => {
      deliver({ jsonrpc: '2.0', method: SOCKET_CLOSED } as Message);
    });
    return { dispose: () => undefined };
  }
}

class SocketWriter extends AbstractMessageWriter {
  constructor(private readonly socket: WebSocket) {
    super();
  }

  write(message: Message): Promise<void> {
    this.socket.send(JSON.stringify(message));
    return Promise.resolve();
  }

  end(): void {
    this.socket.close();
  }
}

/** Typed, validated JSON-RPC over one WebSocket. */
export class Channel {
  private readonly connection: MessageConnection;
  private readonly lifetime = new AbortController();
  readonly closed: AbortSignal = this.lifetime.signal;

  constructor(private readonly socket: WebSocket) {
    // One listener per request in flight; Node's leak warning would print over pi's screen.
    setMaxListeners(0, this.closed);
    this.connection = createMessageConnection(new SocketReader(socket), new SocketWriter(socket));
    // An error is always followed by a close. Unheard, it would end the process.
    socket.on('error', () => undefined);
    this.connection.onNotification(SOCKET_CLOSED, () => this.close());
    this.connection.listen();
  }

  async request<P, R>(method: Method<P, R>, params: P, signal?: AbortSignal): Promise<R> {
    const cancellation = new CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    try {
      return await this.connection.sendRequest<R>(method.name, params, cancellation.token);
    } catch (error) {
      throw this.closed.aborted ? new Error('The connection closed before an answer came.') : error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  notify<P>(method: Method<P, undefined>, params: P): void {
    if (!this.closed.aborted) this.connection.sendNotification(method.name, params).catch(() => undefined);
  }

  /** The handler's signal aborts when the caller cancels or the connection closes. */
  onRequest<P, R>(method: Method<P, R>, handler: (params: P, signal: AbortSignal) => R | Promise<R>): void {
    this.connection.onRequest(method.name, async (...received: unknown[]) => {
      const token = received.pop() as CancellationToken;
      const call = new AbortController();
      const abort = (): void => call.abort();
      // The library never tells of a cancellation that overtook its request.
      if (token.isCancellationRequested) abort();
      token.onCancellationRequested(abort);
      this.closed.addEventListener('abort', abort);
      try {
        return await handler(validate(method.params, received[0] ?? {}, `Bad ${method.name} request`), call.signal);
      } catch (error) {
        throw new ResponseError(REQUEST_FAILED, messageOf(error));
      } finally {
        this.closed.removeEventListener('abort', abort);
      }
    });
  }

  onNotification<P>(method: Method<P, undefined>, handler: (params: P) => void): void {
    this.connection.onNotification(method.name, (params: unknown) => {
      handler(validate(method.params, params, `Bad ${method.name} notification`));
    });
  }

  close(): void {
    this.lifetime.abort();
    this.connection.dispose();
    this.socket.close();
  }
}
