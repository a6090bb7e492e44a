import type { WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../../common/src/protocol/version';

const MAX_UNSENT_FRAMES = 1000;
const MAX_UNSENT_BYTES = 2 * MAX_MESSAGE_BYTES;

/** Drops a client that has stopped reading, whose replies would otherwise pile up in pi. Needs `autoPong` off. */
export function limitBacklog(socket: WebSocket): void {
  let unsent = 0;
  const write = (frame: (written: () => void) => void): void => {
    if (++unsent > MAX_UNSENT_FRAMES || socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else frame(() => unsent--);
  };
  const send = socket.send.bind(socket);
  socket.send = (data) => write((written) => send(data, written));
  socket.on('ping', (data) => write((written) => socket.pong(data, false, written)));
}
