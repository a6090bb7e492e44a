import { CommandOrigins } from '../../host/command-origin';
import type { Dialog } from '../../host/dialogs';
import { notifyInTerminal } from '../../host/terminal';
import type { Surface } from '../../palette/surface';
import type { Channel } from '../../protocol/channel';
import { requestDialog, showDialog } from '../../protocol/dialogs';
import { notifyUser } from '../../protocol/methods';
import type { Kit } from '../kit';

/** Runs an extension's code. If an editor window started it, its dialogs and notifications show there too. */
type Mirroring = (surface: Surface, work: () => Promise<void>) => Promise<void>;

export function addDialogs({ palette, host, dialogs }: Kit): Mirroring {
  const origins = new CommandOrigins<Channel>();

  const keep = async (text: string): Promise<void> => {
    const kept = await palette.environment.keep([text]);
    if (kept) notifyInTerminal(host, { message: `A dialog closed before your answer. ${kept}`, level: 'warning' });
  };

  const mirror = (channel: Channel, { id, question, closed, answer }: Dialog): void => {
    if (!question) return;
    channel
      .request(showDialog, { id, question }, closed)
      .then(async (given: unknown) => {
        const text = typeof given === 'string' ? given : null;
        if (!closed.aborted) answer(text);
        else if (text !== null && question.kind !== 'select') await keep(text);
      })
      // A window that has gone leaves the dialog to the terminal.
      .catch(() => undefined);
  };

  dialogs.on('opened', (dialog) => {
    const channel = origins.current;
    if (channel) mirror(channel, dialog);
  });
  dialogs.on('notified', (notice) => origins.current?.notify(notifyUser, notice));
  dialogs.on('abandoned', (text) => void keep(text));
  palette.editors.on('attached', (channel) => {
    channel.onNotification(requestDialog, ({ id }) => {
      const dialog = dialogs.open.find((candidate) => candidate.id === id);
      if (dialog) mirror(channel, dialog);
    });
  });

  return ({ kind, channel }, work) => (kind === 'editor' && channel ? origins.run(channel, work) : work());
}
