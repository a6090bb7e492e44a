import type { WebSocket } from 'ws';
import { PaletteConnection } from '../palette/connection';
import { Channel } from '../protocol/channel';
import { actOnPage, attachEditor, closePage, getState, pageChanged, runAction, searchPage } from '../protocol/methods';
import type { PiState } from '../protocol/state';
import { RemoteSurface } from './remote-surface';
import type { ServerOptions } from './server';

/** Answers one client's requests until it disconnects. */
export function serve(socket: WebSocket, { palette, state, notifyInTerminal }: ServerOptions): void {
  const channel = new Channel(socket);
  const surface = new RemoteSurface(channel, notifyInTerminal);
  const connection = new PaletteConnection(palette, surface);
  const currentState = async (): Promise<PiState> => {
    await palette.environment.ready();
    return state();
  };

  channel.onRequest(attachEditor, () => {
    surface.kind = 'editor';
    palette.editors.add(channel);
    return currentState();
  });
  channel.onRequest(getState, currentState);
  channel.onRequest(runAction, (params) => connection.run(params));
  channel.onRequest(searchPage, (params) => connection.search(params));
  channel.onRequest(actOnPage, (params) => connection.act(params));
  channel.onNotification(closePage, ({ view }) => {
    connection.close(view);
  });
  connection.onPageChanged((view) => {
    channel.notify(pageChanged, { view });
  });
  channel.closed.addEventListener('abort', () => {
    connection.dispose();
  });
}
