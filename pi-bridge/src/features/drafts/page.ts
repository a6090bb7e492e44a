import { listSessions, type SessionSummary } from '../../history';
import type { Host } from '../../host/host';
import { projectSessionFolders } from '../../host/sessions';
import type { Page, PageRow } from '../../palette/page';
import { messageOf } from '../../protocol/errors';
import { dotted } from '../../protocol/text';
import { sessionTitle } from '../session-title';
import type { Box } from './box';
import type { Draft, DraftBox } from './draft-box';
import type { Drafts } from './drafts';
import { isOpenElsewhere } from './other-sessions';
import { entryRow, type RowKind } from './rows';

const NAMES_WAIT_MS = 100;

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
    async load({ note, show, signal }) {
      const read = (box: DraftBox): Draft[] => {
        try {
          return box.read();
        } catch (error) {
          note(messageOf(error));
          return [];
        }
      };
      const own = read(drafts.box).map((draft) => entryRow(kind, drafts.box, draft));
      const others = drafts.others
        .map((box) => ({ box, entries: read(box) }))
        .filter(({ entries }) => entries.length > 0);
      if (others.length === 0) return own;

      const savedAt = ({ entries }: (typeof others)[number]): number => Date.parse(entries[0]?.savedAt ?? '');
      others.sort((a, b) => savedAt(b) - savedAt(a));
      const rows = (sessions: SessionSummary[]): PageRow[] => {
        const titles = new Map(sessions.map((session) => [encodeURIComponent(session.id), sessionTitle(session)]));
        const theirs = others.flatMap(({ box, entries }) => {
          const title = titles.get(box.name) ?? box.origin?.sessionName;
          const group = isOpenElsewhere(box) ? dotted(title, 'Open in another pi') : (title ?? 'From closed sessions');
          return entries.map((draft) => ({ ...entryRow(kind, box, draft), tier: 1, group }));
        });
        return [...own, ...theirs];
      };
      // The sessions' names can take a moment, and the drafts need not wait for them.
      const slow = setTimeout(() => show(rows([])), NAMES_WAIT_MS);
      return rows(await listSessions(projectSessionFolders(host), { signal }).finally(() => clearTimeout(slow)));
    },
  };
}
