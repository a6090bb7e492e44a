import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { MAX_MESSAGE_BYTES, PROOF_HEADER } from '../../../common/src/protocol/version';
import { refusal } from './authenticate';
import { limitBacklog } from './backlog';
import { type Handshake, readHandshake, replyAndClose } from './handshake';
import { UnauthenticatedSockets } from './unauthenticated';

export const MAX_CLIENTS = 128;

export interface Listener {
  port: number;
  token: string;
  proof: string;
  clientCount(): number;
  close(): void;
}

/** Listens on loopback, and hands over each WebSocket that knows the token. It never keeps pi from exiting. */
export async function listen(accept: () => Promise<(socket: WebSocket) => void>): Promise<Listener> {
  const token = randomBytes(32).toString('hex');
  const proof = randomBytes(32).toString('hex');
  const proofHeader = `${PROOF_HEADER}: ${proof}`;
  const unauthenticated = new UnauthenticatedSockets();
  let sockets: WebSocketServer | undefined;

  // The libraries load with the first client, so that pi starts as fast as without us.
  const upgrade = async (request: Handshake, socket: Socket, head: Buffer): Promise<void> => {
    const [{ WebSocketServer }, serve] = await Promise.all([import('ws'), accept()]);
    sockets ??= new WebSocketServer({
      noServer: true,
      maxPayload: MAX_MESSAGE_BYTES,
      // One message a turn: a flood then waits in the kernel, not in pi's memory, and pi keeps drawing.
      allowSynchronousEvents: false,
      autoPong: false,
    }).on('headers', (headers) => headers.push(proofHeader));
    if (sockets.clients.size >= MAX_CLIENTS) {
      replyAndClose(socket, 503);
      return;
    }
    // The library reads only the method and the headers of a request.
    sockets.handleUpgrade(request as never, socket, head, (client) => {
      limitBacklog(client);
      serve(client);
      socket.resume();
    });
  };

  const server = createServer({ noDelay: true }, (socket) => {
    unauthenticated.add(socket.unref().on('error', () => undefined));
    readHandshake(socket, (request, rest) => {
      const status = refusal(request.headers, token);
      if (status) replyAndClose(socket, status);
      else if (request.headers.upgrade === undefined) replyAndClose(socket, 204, proofHeader);
      else {
        unauthenticated.remove(socket);
        upgrade(request, socket, rest).catch(() => socket.destroy());
      }
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('error', () => undefined);

  return {
    port: (server.address() as AddressInfo).port,
    token,
    proof,
    clientCount: () => sockets?.clients.size ?? 0,
    close() {
      server.close();
      for (const client of sockets?.clients ?? []) client.close();
    },
  };
}
