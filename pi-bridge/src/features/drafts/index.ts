import { catalog } from '../../protocol/catalog';
import type { Kit } from '../kit';
import type { Drafts } from './drafts';
import { draftsPage, restored } from './page';

export { draftsDir } from './box';
export { Drafts } from './drafts';

export function addDrafts({ palette, host, editor }: Kit, drafts: Drafts): void {
  const count = (): number | undefined => {
    try {
      return drafts.box.read().length;
    } catch {
      return undefined;
    }
  };

  palette.addPage(draftsPage(host, drafts), {
    order: 130,
    description: 'Text you have set aside',
    label: () => `Drafts (${String(count() ?? 'unavailable')})`,
  });
  palette.addAction(catalog.drafts, () => ({ open: { page: 'drafts' } }));

  palette.addAction(catalog.saveDraft, async () => {
    if (!editor.text.trim()) throw new Error("Nothing to save: pi's editor is empty.");
    await drafts.fillEditor('');
    return { message: 'Draft saved.' };
  });
  palette.addRootAction(catalog.saveDraft, {
    order: 50,
    label: 'Editor: Save Draft',
    description: 'Set aside what is typed',
  });

  palette.addAction(catalog.restoreDraft, async () => restored(await drafts.restore(drafts.box)));
  palette.addRootAction(catalog.restoreDraft, {
    order: 60,
    label: 'Editor: Restore Latest Draft',
    description: 'What is typed becomes a draft',
    available: () => Boolean(count()),
  });
}
