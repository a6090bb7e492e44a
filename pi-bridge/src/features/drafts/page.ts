import type { Host } from '../../host/host';
import type { Page, PageRow } from '../../palette/page';
import { messageOf } from '../../protocol/errors';
import type { Outcome } from '../../protocol/interaction';
import { dotted, oneLine, plural, relativeTime } from '../../protocol/text';
import type { Draft, DraftBox } from './box';
import type { Drafts } from './drafts';
import { strandedBoxes } from './stranded';

export function restored(parked: boolean): Outcome {
  return { message: parked ? 'Draft restored. What was typed is now the newest draft.' : 'Draft restored.' };
}

function draftRow(drafts: Drafts, box: DraftBox, { id, text, savedAt }: Draft): PageRow {
  const remove = async (): Promise<Outcome> => {
    await box.remove(id);
    return {};
  };
  const preview = (): Outcome => ({ document: { title: 'Draft', text, extension: 'md' } });
  return {
    id: `${box.name}/${id}`,
    label: oneLine(text, 80),
    description: dotted(relativeTime(Date.parse(savedAt)), plural(text.split('\n').length, 'line')),
    text,
    actions: [
      { id: 'restore', title: 'Restore', role: 'primary', run: async () => restored(await drafts.restore(box, id)) },
      { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: preview },
      { id: 'delete', title: 'Delete', role: 'delete', stays: true, run: remove },
    ],
  };
}

export function draftsPage(host: Host, drafts: Drafts): Page {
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
        .map(({ box, draft }) => ({ ...draftRow(drafts, box, draft), tier: 1, group: 'From closed sessions' }));
      return [...read(drafts.box).map(({ box, draft }) => draftRow(drafts, box, draft)), ...stranded];
    },
  };
}
