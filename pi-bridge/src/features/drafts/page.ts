import type { Host } from '../../host/host';
import type { Page } from '../../palette/page';
import { messageOf } from '../../protocol/errors';
import type { Box } from './box';
import type { Draft, DraftBox } from './draft-box';
import type { Drafts } from './drafts';
import { entryRow, type RowKind } from './rows';
import { strandedBoxes } from './stranded';

export function draftsPage(host: Host, drafts: Drafts, stash: Box): Page {
  const kind: RowKind = {
    title: 'Draft',
    restore: (box, id) => drafts.restore(box, id),
    move: { title: 'Move to stash', icon: 'archive', target: () => stash },
  };
  return {
    id: 'drafts',
    title: 'Drafts',
    placeholder: 'Search drafts',
    empty: "No drafts. Save Draft parks what is typed in pi's editor.",
    load({ note }) {
      const read = (box: DraftBox): { box: DraftBox; draft: Draft }[] => {
        try {
          return box.read().map((draft) => ({ box, draft }));
        } catch (error) {
          note(messageOf(error));
          return [];
        }
      };
      const stranded = strandedBoxes(host, drafts.rescuedInto)
        .flatMap(read)
        .sort((a, b) => Date.parse(b.draft.savedAt) - Date.parse(a.draft.savedAt))
        .map(({ box, draft }) => ({ ...entryRow(kind, box, draft), tier: 1, group: 'From closed sessions' }));
      return [...read(drafts.box).map(({ box, draft }) => entryRow(kind, box, draft)), ...stranded];
    },
  };
}
