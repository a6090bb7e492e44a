import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import type { WebSocket, WebSocketServer } from 'ws';
import { MAX_MESSAGE_BYTES, PROOF_HEADER } from '../protocol/version';
import { refusal } from './authenticate';

const MAX_CLIENTS = 128;

export interface Listener {
  port: number;
  token: string;
  proof: string;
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
  let sockets: WebSocketServer | undefined;

  // The libraries load with the first client, so that pi starts as fast as without us.
  const upgrade = async (request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> => {
    const [{ WebSocketServer }, serve] = await Promise.all([import('ws'), accept()]);
    sockets ??= new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES }).on('headers', (headers) =>
      headers.push(`${PROOF_HEADER}: ${proof}`),
    );
    if (sockets.clients.size >= MAX_CLIENTS) refuse(socket, 503);
    else sockets.handleUpgrade(request, socket, head, serve);
  };

  const server = createServer((_request, response) => response.writeHead(426, { connection: 'close' }).end());
  server.on('connection', (socket) => socket.unref().on('error', () => undefined));
  server.on('upgrade', (request, socket, head) => {
    const status = refusal(request.headers, token);
    if (status) refuse(socket, status);
    else upgrade(request, socket, head).catch(() => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('error', () => undefined);

  return {
    port: (server.address() as AddressInfo).port,
    token,
    proof,
    close() {
      server.close();
      for (const client of sockets?.clients ?? []) client.close();
    },
  };
}
