import type { Duplex } from 'node:stream';

const MAX_SOCKETS = 256;
const HANDSHAKE_TIMEOUT_MS = 10_000;

/** The connections that have not shown the token yet. The oldest makes room, so they cannot keep the user out. */
export class UnauthenticatedSockets {
  private readonly timers = new Map<Duplex, NodeJS.Timeout>();

  add(socket: Duplex): void {
    const [oldest] = this.timers.keys();
    if (oldest && this.timers.size >= MAX_SOCKETS) this.remove(oldest.destroy());
    this.timers.set(socket, setTimeout(() => socket.destroy(), HANDSHAKE_TIMEOUT_MS).unref());
    socket.on('close', () => this.remove(socket));
  }

  remove(socket: Duplex): void {
    clearTimeout(this.timers.get(socket));
    this.timers.delete(socket);
  }
}
