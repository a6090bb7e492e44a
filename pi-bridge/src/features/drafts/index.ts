import { catalog } from '../../protocol/catalog';
import { saveEntry } from '../../protocol/catalog/stash';
import type { Kit } from '../kit';
import { DraftBox } from './draft-box';
import { Drafts } from './drafts';
import { keepAtEndings } from './endings';
import { draftsPage } from './page';
import { addRemovedPage } from './removed-page';
import { countOf, restored, saveEdit } from './rows';
import { addStash } from './stash';

export { DraftBox, draftsDir } from './draft-box';
export { Drafts } from './drafts';
export { removedDir } from './removals';
export { stashDir } from './stash-box';

export function addDrafts(kit: Kit, drafts: Drafts): void {
  const { palette, host } = kit;
  const stash = addStash(kit, drafts);
  addRemovedPage(kit, drafts, stash);
  keepAtEndings(kit, drafts);

  const count = (): number | string => {
    const own = countOf(drafts.box);
    return typeof own === 'number' ? drafts.others.reduce((sum, box) => sum + (Number(countOf(box)) || 0), own) : own;
  };

  palette.addPage(draftsPage(host, drafts, stash), {
    order: 130,
    description: 'Text you have set aside',
    label: () => `Drafts (${count()})`,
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

  palette.addAction(catalog.restoreDraft, async () => {
    const { latest } = drafts;
    if (!latest) throw new Error('There are no drafts to restore.');
    return restored('Draft', await drafts.restore(latest.box, latest.id));
  });
  palette.addRootAction(catalog.restoreDraft, {
    order: 60,
    label: 'Editor: Restore Latest Draft',
    description: 'What is typed becomes a draft',
    available: () => countOf(drafts.box) !== 'unavailable' && drafts.latest !== undefined,
  });

  palette.addAction(saveEntry, async ({ box: name, id, base, text }) => {
    const box = name === stash.name ? stash : (DraftBox.all().find((other) => other.name === name) ?? drafts.box);
    const outcome = await saveEdit(box, id, base, text);
    // The document can outlive its session, and what was just saved should be in sight.
    if (box !== stash && box.name !== drafts.box.name) drafts.keptInSight.add(box.name);
    return outcome;
  });
}
