import type { Channel } from '../../../../common/src/protocol/channel';
import { requestDialog, showDialog } from '../../../../common/src/protocol/dialogs';
import { notifyUser } from '../../../../common/src/protocol/methods';
import type { Dialog } from '../../host/dialogs/dialogs';
import { CommandOrigins } from '../../host/internals/command-origin';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Kit } from '../../kit';
import type { Surface } from '../../palette/surface';

/** Runs an extension's code. If an editor window started it, its dialogs and notifications show there too. */
type Mirroring = (surface: Surface, work: () => Promise<void>) => Promise<void>;

/** After this long the user may be typing elsewhere, where a question would take their keys. A later one opens on a click. */
const AUTO_OPEN_MS = 1000;

export function addDialogs({ palette, host, dialogs }: Kit): Mirroring {
  const origins = new CommandOrigins<Channel>(host);
  /** When each window last ran a command or answered a question. */
  const actedAt = new WeakMap<Channel, number>();

  const keep = async (text: string): Promise<void> => {
    const kept = await palette.environment.keep([text]);
    if (kept) notifyInTerminal(host, { message: `A dialog closed before your answer. ${kept}`, level: 'warning' });
  };

  const mirror = (channel: Channel, { id, question, closed, answer }: Dialog): void => {
    if (!question) return;
    channel
      .request(showDialog, { id, question }, closed)
      .then(async (given: unknown) => {
        if (!closed.aborted) actedAt.set(channel, performance.now());
        const text = typeof given === 'string' ? given : null;
        if (!closed.aborted) answer(text);
        else if (text !== null && question.kind !== 'select') await keep(text);
      })
      // A window that has gone leaves the dialog to the terminal.
      .catch(() => undefined);
  };

  dialogs.on('opened', (dialog) => {
    const channel = origins.current;
    if (channel && performance.now() - (actedAt.get(channel) ?? -Infinity) < AUTO_OPEN_MS) mirror(channel, dialog);
  });
  dialogs.on('notified', (notice) => origins.current?.notify(notifyUser, notice));
  dialogs.on('abandoned', (text) => void keep(text));
  palette.editors.on('attached', (channel) => {
    channel.onNotification(requestDialog, ({ id }) => {
      const dialog = dialogs.open.find((candidate) => candidate.id === id);
      if (dialog) mirror(channel, dialog);
    });
  });

  return ({ kind, channel }, work) => {
    if (kind !== 'editor' || !channel) return work();
    actedAt.set(channel, performance.now());
    return origins.run(channel, work);
  };
}
