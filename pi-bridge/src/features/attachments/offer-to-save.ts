import { saveFiles } from '../../../../common/src/protocol/editor-window';
import { oneLine } from '../../../../common/src/protocol/text';
import { pathFrom } from '../../../../common/src/storage/paths';
import { unsavedIn } from '../../kit/unsaved';
import type { ActionContext } from '../../palette/action-context';
import { referredFiles } from './referred';

/** pi reads files from the disk, so an editor that submits a message is asked about those it has not saved. */
export async function offerToSave(context: ActionContext, text: string, cwd: string): Promise<void> {
  const { kind, channel } = context.surface;
  if (kind !== 'editor' || !channel) return;
  const unsaved = (await unsavedIn(channel)) ?? [];
  await context.resume();
  const files = unsaved.length > 0 ? referredFiles(text, unsaved, cwd) : [];
  if (files.length === 0) return;
  const names = oneLine(files.map((file) => pathFrom(cwd, file)).join(', '), 100);
  const choice = await context.select(`Unsaved changes in ${names}`, [
    { id: 'save', label: 'Save and send' },
    { id: 'send', label: 'Send without saving', description: 'pi reads what is on disk' },
  ]);
  if (choice === 'send') return;
  await channel.request(saveFiles, { files });
  await context.resume();
}
