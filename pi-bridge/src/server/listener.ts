import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { MAX_MESSAGE_BYTES, PROOF_HEADER } from '../../../common/src/protocol/version';
import { refusal } from './authenticate';
import { limitBacklog } from './backlog';
import { UnauthenticatedSockets } from './unauthenticated';

export const MAX_CLIENTS = 128;
/** Node would wake an idle pi every 30 s to look for slow requests, which `UnauthenticatedSockets` already ends. */
const NEVER_MS = 2 ** 31 - 1;

export interface Listener {
  port: number;
  token: string;
  proof: string;
  clientCount(): number;
  close(): void;
}

function refuse(socket: Duplex, status: number): void {
  socket.end(`HTTP/1.1 ${String(status)} ${STATUS_CODES[status] ?? ''}\r\nConnection: close\r\n\r\n`, () =>
    socket.destroy(),
  );
}

/** Listens on loopback, and hands over each WebSocket that knows the token. It never keeps pi from exiting. */
export async function listen(accept: () => Promise<(socket: WebSocket) => void>): Promise<Listener> {
  const token = randomBytes(32).toString('hex');
  const proof = randomBytes(32).toString('hex');
  const unauthenticated = new UnauthenticatedSockets();
  let sockets: WebSocketServer | undefined;

  // The libraries load with the first client, so that pi starts as fast as without us.
  const upgrade = async (request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> => {
    const [{ WebSocketServer }, serve] = await Promise.all([import('ws'), accept()]);
    sockets ??= new WebSocketServer({
      noServer: true,
      maxPayload: MAX_MESSAGE_BYTES,
      // One message a turn: a flood then waits in the kernel, not in pi's memory, and pi keeps drawing.
      allowSynchronousEvents: false,
      autoPong: false,
    }).on('headers', (headers) => headers.push(`${PROOF_HEADER}: ${proof}`));
    if (sockets.clients.size >= MAX_CLIENTS) refuse(socket, 503);
    else
      sockets.handleUpgrade(request, socket, head, (client) => {
        limitBacklog(client);
        serve(client);
      });
  };

  // A request without an upgrade is a ping.
  const server = createServer({ connectionsCheckingInterval: NEVER_MS }, (request, response) => {
    const status = refusal(request.headers, token);
    response.writeHead(status ?? 204, { connection: 'close', ...(!status && { [PROOF_HEADER]: proof }) }).end();
  });
  server.on('connection', (socket) => unauthenticated.add(socket.unref().on('error', () => undefined)));
  server.on('upgrade', (request, socket, head) => {
    const status = refusal(request.headers, token);
    if (status) {
      refuse(socket, status);
      return;
    }
    unauthenticated.remove(socket);
    upgrade(request, socket, head).catch(() => socket.destroy());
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
