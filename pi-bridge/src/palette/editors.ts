import { EventEmitter } from 'node:events';
import type { Channel } from '../../../common/src/protocol/channel';
import type { Method } from '../../../common/src/protocol/methods';

/** The editor windows attached to this pi. */
export class Editors extends EventEmitter<{ attached: [Channel]; detached: [Channel] }> {
  readonly channels = new Set<Channel>();

  get count(): number {
    return this.channels.size;
  }

  add(channel: Channel): void {
    if (this.channels.has(channel)) return;
    this.channels.add(channel);
    channel.closed.addEventListener('abort', () => {
      this.channels.delete(channel);
      this.emit('detached', channel);
    });
    this.emit('attached', channel);
  }

  notify<Params>(method: Method<Params, undefined>, params: Params): void {
    for (const channel of this.channels) channel.notify(method, params);
  }
}
