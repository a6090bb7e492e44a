import type { WebSocket } from 'ws';
import { Channel } from '../../../common/src/protocol/channel';
import type { Outcome } from '../../../common/src/protocol/interaction';
import {
  actOnPage,
  attachEditor,
  closePage,
  getState,
  pageChanged,
  runAction,
  type ScriptOptions,
  type ScriptOutcome,
  searchPage,
} from '../../../common/src/protocol/methods';
import type { PiState } from '../../../common/src/protocol/state';
import { PaletteConnection } from '../palette/connection';
import type { Surface } from '../palette/surface';
import type { ServerOptions } from './options';
import { RemoteSurface } from './remote-surface';
import { ScriptRun } from './script-run';

const MAX_OPEN_REQUESTS = 256;

/** Answers one client's requests until it disconnects. It is a script until it attaches as an editor. */
export function serve(socket: WebSocket, { palette, state, terminal }: ServerOptions): void {
  const channel = new Channel(socket);
  const editor = new RemoteSurface(channel, (notice) => terminal.surface.notify(notice));
  const connection = new PaletteConnection(palette, editor);
  let openRequests = 0;

  const onRequest: Channel['onRequest'] = (method, handler) => {
    channel.onRequest(method, async (params, signal) => {
      if (openRequests >= MAX_OPEN_REQUESTS) throw new Error('Too many requests are open on this connection.');
      openRequests++;
      try {
        return await handler(params, signal);
      } finally {
        openRequests--;
      }
    });
  };
  const currentState = async (): Promise<PiState> => {
    await palette.environment.ready();
    return state();
  };
  const perform = (
    options: ScriptOptions,
    gone: AbortSignal,
    start: (surface: Surface) => Promise<Outcome>,
  ): Promise<ScriptOutcome> => {
    if (palette.editors.channels.has(channel)) return start(editor);
    const run = new ScriptRun(terminal, options);
    gone.addEventListener('abort', () => run.release({ pending: 'It goes on in pi.' }));
    return run.perform(start);
  };

  onRequest(attachEditor, () => {
    palette.editors.add(channel);
    return currentState();
  });
  onRequest(getState, currentState);
  onRequest(runAction, (params, gone) => perform(params, gone, (surface) => connection.run(params, surface)));
  onRequest(searchPage, (params) => connection.search(params));
  onRequest(actOnPage, (params, gone) => perform(params, gone, (surface) => connection.act(params, surface)));
  channel.onNotification(closePage, ({ view }) => connection.close(view));
  connection.onPageChanged((view) => channel.notify(pageChanged, { view }));
  channel.closed.addEventListener('abort', () => connection.dispose());
}
