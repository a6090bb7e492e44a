import { catalog } from '../../../../common/src/protocol/catalog';
import { saveEntry } from '../../../../common/src/protocol/catalog/stash';
import type { Kit } from '../../kit';
import { DraftStore } from './draft-store';
import { Drafts } from './drafts';
import { keepAtEndings } from './endings';
import { draftsPage } from './page';
import { addRemovedPage } from './removed-page';
import { restored, saveEdit } from './rows';
import { addStash } from './stash';
import { countOf } from './text-store';

export { DraftStore, draftsDir } from './draft-store';
export { Drafts } from './drafts';
export { removedDir } from './removals';
export { stashDir } from './stash-store';

export function addDrafts(kit: Kit, drafts: Drafts): void {
  const { palette, host } = kit;
  const stash = addStash(kit, drafts);
  addRemovedPage(kit, drafts, stash);
  keepAtEndings(kit, drafts);

  const count = (): number | string => {
    const own = countOf(drafts.store);
    return typeof own === 'number'
      ? drafts.others.reduce((sum, store) => sum + (Number(countOf(store)) || 0), own)
      : own;
  };

  palette.addPage(draftsPage(host, drafts, stash), {
    order: 130,
    description: 'Text you have set aside',
    label: () => `Drafts (${count()})`,
  });
  palette.addAction(catalog.drafts, () => ({ open: { page: 'drafts' } }));

  palette.addAction(catalog.saveDraft, async () => {
    await drafts.setAside(drafts.store);
    return { message: 'Draft saved.' };
  });
  palette.addRootAction(catalog.saveDraft, {
    order: 50,
    label: 'Editor: Save Draft',
    description: 'Set aside what is typed',
  });

  palette.addAction(catalog.restoreDraft, async () => {
    const { latest } = drafts;
    if (!latest) throw new Error('There are no drafts to restore.');
    return restored('Draft', await drafts.restore(latest.store, latest.id));
  });
  palette.addRootAction(catalog.restoreDraft, {
    order: 60,
    label: 'Editor: Restore Latest Draft',
    description: 'What is typed becomes a draft',
    available: () => countOf(drafts.store) !== 'unavailable' && drafts.latest !== undefined,
  });

  palette.addAction(saveEntry, async ({ box: name, id, base, text }) => {
    const store = name === stash.name ? stash : (DraftStore.all().find((other) => other.name === name) ?? drafts.store);
    const outcome = await saveEdit(store, id, base, text);
    // The document can outlive its session, and what was just saved should be in sight.
    if (store !== stash && store.name !== drafts.store.name) drafts.keptInSight.add(store.name);
    return outcome;
  });
}
