import type { Outcome } from '../../../../common/src/protocol/interaction';
import type { Kit } from '../../kit';
import type { EditorFiller } from '../../kit/fill-editor';
import { whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';

export function addExit(kit: Kit, drafts: EditorFiller): void {
  const run = (_args: string, context: ActionContext): Promise<Outcome> =>
    whenIdle(kit, context, { title: 'Exit' }, async () => {
      // If the draft cannot be written this throws, and pi stays.
      const parked = await drafts.fillEditor('');
      kit.activity.quit();
      return { message: parked ? 'pi is exiting. What was typed there is now a draft.' : 'pi is exiting.' };
    });
  kit.palette.addSlashCommand({ name: 'exit', description: 'Exit pi', run });
  kit.palette.addSlashCommand({ name: 'e', description: 'Exit pi (short for /exit)', run });
}
