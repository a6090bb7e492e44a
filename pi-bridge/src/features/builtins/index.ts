import { catalog } from '../../../../common/src/protocol/catalog';
import { ACTIVITY_LABELS } from '../../../../common/src/protocol/state';
import { sentences } from '../../../../common/src/protocol/text';
import { DIALOG_IS_OPEN } from '../../host/dialogs/dialogs';
import { openSettingsMenu } from '../../host/internals/screen';
import { lastReply } from '../../host/messages/last-reply';
import { reloadPi } from '../../host/sessions/switching';
import type { Kit } from '../../kit';
import { addExport } from './export';
import { addSessionInfo } from './session-info';

export function addBuiltins(kit: Kit): void {
  const { palette, host, activity, dialogs, editor } = kit;
  /** Both a reload and the menu would take a dialog off the screen, and leave its extension waiting for ever. */
  const assertScreenFree = (): void => {
    editor.assertWritable();
    if (dialogs.open.length > 0) throw new Error(DIALOG_IS_OPEN);
  };

  palette.addAction(catalog.reload, async () => {
    assertScreenFree();
    if (activity.isBusy) {
      const doing = ACTIVITY_LABELS[activity.current === 'compacting' ? 'compacting' : 'working'];
      throw new Error(`pi is ${doing}. Reload when it has finished.`);
    }
    if (await reloadPi(kit)) return { message: 'Reloaded extensions, skills, templates and settings.' };
    throw new Error('Pi Palette did not come back from the reload. See what pi says in its terminal.');
  });
  palette.addRootAction(catalog.reload, {
    order: 30,
    label: 'Session: Reload',
    description: 'Reload extensions, skills, templates and settings',
  });

  palette.addAction(catalog.piSettings, (_args, { surface }) => {
    assertScreenFree();
    openSettingsMenu(host);
    return surface.kind === 'terminal' ? {} : { reveal: true, message: "The settings menu is open in pi's terminal." };
  });

  palette.addAction(catalog.copyReply, () => {
    const reply = lastReply(host);
    if (!reply) throw new Error('Nothing to copy: pi has not replied yet.');
    return { copy: reply.text, message: sentences("Copied pi's last reply.", reply.caveat) };
  });

  addSessionInfo(kit);
  addExport(kit);
  const builtins = {
    reload: catalog.reload,
    settings: catalog.piSettings,
    copy: catalog.copyReply,
    session: catalog.sessionInfo,
  };
  for (const [name, { id }] of Object.entries(builtins)) {
    palette.addSlashCommand({ name, run: (_args, context) => palette.call(id, {}, context) });
  }
}
