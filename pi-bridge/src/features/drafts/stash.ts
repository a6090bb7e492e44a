import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine } from '../../../../common/src/protocol/text';
import { watchForPackage } from '../../host/packages/overlapping';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';
import type { Page } from '../../palette/page';
import type { Drafts } from './drafts';
import { removalOutcome } from './removed-page';
import { entryRow, type RowKind } from './rows';
import { defaultName, StashStore } from './stash-store';
import { countOf } from './text-store';

function stashPage(stash: StashStore, drafts: Drafts): Page {
  const kind: RowKind = {
    title: 'Stash entry',
    restore: (store, id) => drafts.fillEditor(store.get(id).text),
    move: { title: 'Move to drafts', icon: 'inbox', target: () => drafts.store },
    keys: { copy: 'c', delete: 'd' },
  };
  const clear = async (context: ActionContext): Promise<Outcome> => {
    stash.assertWritable();
    // What another pi adds while the question waits was not asked about, and stays.
    const ids = stash.read().map(({ id }) => id);
    if (ids.length === 0) return { message: 'The stash is empty.' };
    const entries = ids.length === 1 ? 'its 1 entry' : `all ${ids.length} entries`;
    await context.confirm({ title: 'Clear the stash?', detail: `This deletes ${entries}.`, confirmLabel: 'Clear' });
    return removalOutcome('Stash cleared.', await stash.remove(ids, 'cleared'));
  };
  return {
    id: 'stash',
    title: 'Stash',
    placeholder: 'Search the stash',
    empty: 'The stash is empty. Stash Prompt, or Alt+S in pi, moves what is typed here.',
    load: () => stash.read().map((entry) => entryRow(kind, stash, entry)),
    actions: [{ id: 'clear', title: 'Clear all', icon: 'clear-all', key: 'D', stays: true, run: clear }],
  };
}

export function addStash(kit: Kit, drafts: Drafts): StashStore {
  const { palette, editor } = kit;
  const supiExtrasIsLoaded = watchForPackage(kit, 'supi-extras');
  const stash = new StashStore(supiExtrasIsLoaded);
  const open = (query?: string): Outcome => ({ open: { page: 'stash', query } });

  palette.addPage(stashPage(stash, drafts), {
    order: 135,
    description: 'Text kept for any session',
    label: () => `Stash (${countOf(stash)})`,
  });
  palette.addAction(catalog.stash, ({ query }) => open(query));
  palette.addSlashCommand({
    name: 'supi-stash',
    description: 'Browse, restore, copy or delete stashed prompts',
    run: (query) => open(query || undefined),
  });

  palette.addAction(catalog.stashPrompt, async ({ name }, context) => {
    stash.assertWritable();
    drafts.assertTyped();
    if (context.surface.kind !== 'script') {
      const placeholder = oneLine(defaultName(editor.text));
      name ??= await context.input({ title: 'Stash as (leave empty for the first line)', placeholder });
    }
    await drafts.setAside(stash, name);
    return { message: 'Stashed.' };
  });
  palette.addRootAction(catalog.stashPrompt, {
    order: 65,
    label: 'Editor: Stash Prompt',
    description: 'Keep what is typed for any session',
    available: () => !supiExtrasIsLoaded(),
  });

  const shortcuts = [
    { key: 'alt+s', description: 'Stash what is typed', action: catalog.stashPrompt.id },
    { key: 'alt+c', description: 'Copy what is typed', action: catalog.copyEditor.id },
  ];
  for (const { key, description, action } of shortcuts) {
    palette.addShortcut({ key, description, run: (context) => palette.call(action, {}, context) });
  }
  return stash;
}
