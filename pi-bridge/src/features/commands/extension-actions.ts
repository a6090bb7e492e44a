import { type ExtensionAction, extensionActions, runExtensionAction } from '../../host/packages/extension-actions';
import type { PageRow, Run } from '../../palette/page';
import type { CommandKit } from './dispatch';

export function addExtensionActions(kit: CommandKit): void {
  const { palette, runner } = kit;
  const toRow = ({ id, label, description }: ExtensionAction): PageRow => {
    const run: Run = (context) => runner.start(context, label, () => runExtensionAction(kit, id));
    return {
      id,
      label,
      description: description ?? undefined,
      actions: [{ id: 'run', title: 'Run', role: 'primary', run }],
    };
  };
  palette.addPage(
    {
      id: 'actions',
      title: 'Extension Actions',
      placeholder: 'Run an action',
      empty: 'No extension has registered an action.',
      load: () => extensionActions().map(toRow),
    },
    { order: 140, description: 'Added by other extensions' },
  );
}
