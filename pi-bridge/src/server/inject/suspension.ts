import type { Socket } from 'node:net';

/** Enough for pi to work through what piled up meanwhile. */
const BACKLOG_MS = 1000;

/**
 * Tells the requests that waited in the kernel while pi could not read: it was suspended, or 0.73 was waiting for an
 * external editor. Other senders may hang up without waiting for the reply, and still mean what they sent.
 */
export class Suspension {
  private endedAt = -Infinity;

  watch(): void {
    this.stop();
    process.on('SIGCONT', this.ended);
    process.stdin.on('resume', this.ended);
  }

  stop(): void {
    process.off('SIGCONT', this.ended);
    process.stdin.off('resume', this.ended);
  }

  /** Call a turn after reading the request, by when the signal has been handled. */
  async wasAbandoned(socket: Socket, readAt: number): Promise<boolean> {
    if (readAt > this.endedAt + BACKLOG_MS) return false;
    // A write of no bytes fails only if the client has closed both directions.
    return new Promise((resolve) => socket.write('', (error) => resolve(Boolean(error))));
  }

  private readonly ended = (): void => {
    this.endedAt = performance.now();
  };
}
