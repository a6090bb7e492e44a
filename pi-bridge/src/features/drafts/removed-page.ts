import { setImmediate as nextTurn } from 'node:timers/promises';
import { catalog } from '../../../../common/src/protocol/catalog';
import { putBack } from '../../../../common/src/protocol/catalog/stash';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine, plural, relativeTime } from '../../../../common/src/protocol/text';
import type { Kit } from '../../kit';
import type { PageRow, Run } from '../../palette/page';
import { DraftStore } from './draft-store';
import type { Drafts } from './drafts';
import { KEEP_DAYS, readRemoval, type Removal, removalIds, takeRemoved } from './removals';
import type { TextStore } from './text-store';

const TITLE = 'Recently Removed';

/** What a deletion answers with. */
export function removalOutcome(what: string, removal: string): Outcome {
  return {
    message: `${what} ${TITLE} keeps it for ${KEEP_DAYS} days.`,
    undo: { action: putBack.id, args: { removal } },
  };
}

export function addRemovedPage({ palette }: Kit, drafts: Drafts, stash: TextStore): void {
  const storeNamed = (name: string): TextStore => (name === stash.name ? stash : DraftStore.named(name));

  const putInStore = async (id: string, entryId?: string): Promise<Outcome> => {
    let message = '';
    await takeRemoved(id, entryId, async ({ box: name, entries }) => {
      const store = storeNamed(name);
      await store.putBack(entries);
      if (store !== stash) drafts.keptInSight.add(name);
      message = store === stash ? 'Put back in the stash.' : 'Put back under Drafts.';
    });
    return { message };
  };

  const toRow = (id: string, { how, box: store, removedAt }: Removal, entry: Removal['entries'][number]): PageRow => {
    const { text, name } = entry;
    const label = oneLine((typeof name === 'string' && name) || text, 50);
    const erase: Run = async (context) => {
      await context.confirm({
        title: `Delete "${label}" for good?`,
        detail: 'This cannot be undone.',
        confirmLabel: 'Delete',
      });
      await takeRemoved(id, entry.id, () => Promise.resolve());
      return { message: 'Deleted for good.' };
    };
    const document = { title: 'Removed text', text, extension: 'md' };
    return {
      id: `${id}/${entry.id}`,
      label,
      description: dotted(
        storeNamed(store).noun,
        `${how} ${relativeTime(removedAt)}`,
        plural(text.split('\n').length, 'line'),
      ),
      text,
      actions: [
        { id: 'putBack', title: 'Put back', role: 'primary', stays: true, run: () => putInStore(id, entry.id) },
        { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: () => ({ document }) },
        { id: 'copy', title: 'Copy', role: 'copy', stays: true, run: () => ({ copy: text, message: 'Copied.' }) },
        // No key: two habitual presses must not be enough to lose a text.
        { id: 'erase', title: 'Delete for good', icon: 'trash', stays: true, run: erase },
      ],
    };
  };

  palette.addPage(
    {
      id: 'removed',
      title: TITLE,
      placeholder: 'Put a draft or stash entry back',
      empty: `Nothing has left the drafts or the stash in the last ${KEEP_DAYS} days.`,
      async load({ note, signal }) {
        const rows: PageRow[][] = [];
        for (const id of removalIds()) {
          try {
            const removal = readRemoval(id);
            if (removal) rows.push(removal.entries.map((entry) => toRow(id, removal, entry)));
          } catch (error) {
            note(messageOf(error));
          }
          await nextTurn(undefined, { signal });
        }
        return rows.flat();
      },
    },
    { order: 137, description: 'Deleted and restored drafts and stash entries' },
  );
  palette.addAction(catalog.removed, () => ({ open: { page: 'removed' } }));
  palette.addAction(putBack, ({ removal }) => putInStore(removal));
}
