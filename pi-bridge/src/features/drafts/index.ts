import { catalog } from '../../protocol/catalog';
import { saveEntry } from '../../protocol/catalog/stash';
import type { Kit } from '../kit';
import { DraftBox } from './draft-box';
import type { Drafts } from './drafts';
import { draftsPage } from './page';
import { countOf, restored, saveEdit } from './rows';
import { addStash } from './stash';

export { DraftBox, draftsDir } from './draft-box';
export { Drafts } from './drafts';
export { stashDir } from './stash-box';

export function addDrafts(kit: Kit, drafts: Drafts): void {
  const { palette, host } = kit;
  const stash = addStash(kit, drafts);

  palette.addPage(draftsPage(host, drafts, stash), {
    order: 130,
    description: 'Text you have set aside',
    label: () => `Drafts (${countOf(drafts.box)})`,
  });
  palette.addAction(catalog.drafts, () => ({ open: { page: 'drafts' } }));

  palette.addAction(catalog.saveDraft, async () => {
    await drafts.setAside(drafts.box);
    return { message: 'Draft saved.' };
  });
  palette.addRootAction(catalog.saveDraft, {
    order: 50,
    label: 'Editor: Save Draft',
    description: 'Set aside what is typed',
  });

  palette.addAction(catalog.restoreDraft, async () => restored('Draft', await drafts.restore(drafts.box)));
  palette.addRootAction(catalog.restoreDraft, {
    order: 60,
    label: 'Editor: Restore Latest Draft',
    description: 'What is typed becomes a draft',
    available: () => Number(countOf(drafts.box)) > 0,
  });

  palette.addAction(saveEntry, async ({ box: name, id, base, text }) => {
    const box = name === stash.name ? stash : (DraftBox.all().find((other) => other.name === name) ?? drafts.box);
    const outcome = await saveEdit(box, id, base, text);
    // The document can outlive its session, and what was just saved should be in sight.
    if (box !== stash && box.name !== drafts.box.name) drafts.rescuedInto.add(box.name);
    return outcome;
  });
}
