import type { Socket } from 'node:net';

// The HTTP before a WebSocket, on a bare socket. Bun 1.3 drops what is written to a socket that `node:http` upgraded.

const MAX_HEAD_BYTES = 16_384;
const END_OF_HEAD = '\r\n\r\n';

const STATUS_TEXTS = {
  204: 'No Content',
  401: 'Unauthorized',
  403: 'Forbidden',
  503: 'Service Unavailable',
};

export interface Handshake {
  method: string;
  /** With names in lower case. */
  headers: Partial<Record<string, string>>;
}

export function parseHandshake(head: string): Handshake {
  const [first = '', ...lines] = head.split('\r\n');
  const headers = lines.map((line): [string, string] => {
    const [name = '', ...value] = line.split(':');
    return [name.trim().toLowerCase(), value.join(':').trim()];
  });
  return { method: first.split(' ', 1).join(''), headers: Object.fromEntries(headers) };
}

/** Calls back with the socket paused. `rest` is what came after the request. An endless request ends the socket. */
export function readHandshake(socket: Socket, onRead: (request: Handshake, rest: Buffer) => void): void {
  let received = Buffer.alloc(0);
  const onData = (chunk: Buffer): void => {
    received = Buffer.concat([received, chunk]);
    const end = received.indexOf(END_OF_HEAD);
    if ((end < 0 ? received.length : end) > MAX_HEAD_BYTES) socket.destroy();
    else if (end >= 0) {
      socket.off('data', onData).pause();
      onRead(parseHandshake(received.toString('latin1', 0, end)), received.subarray(end + END_OF_HEAD.length));
    }
  };
  socket.on('data', onData);
}

export function replyAndClose(socket: Socket, status: keyof typeof STATUS_TEXTS, ...headers: string[]): void {
  const lines = [`HTTP/1.1 ${status} ${STATUS_TEXTS[status]}`, 'Connection: close', ...headers];
  socket.end(lines.join('\r\n') + END_OF_HEAD, () => socket.destroy());
}
