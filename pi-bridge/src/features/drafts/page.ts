import { messageOf } from '../../../../common/src/protocol/errors';
import { dotted } from '../../../../common/src/protocol/text';
import { listSessions, type SessionSummary } from '../../history';
import type { Host } from '../../host/lifecycle/host';
import { projectSessionFolders } from '../../host/sessions/sessions';
import { sessionTitle } from '../../kit/session-title';
import type { Page, PageRow } from '../../palette/page';
import type { Draft, DraftStore } from './draft-store';
import type { Drafts } from './drafts';
import { isOpenElsewhere } from './other-sessions';
import { entryRow, type RowKind } from './rows';
import type { TextStore } from './text-store';

const NAMES_WAIT_MS = 100;

export function draftsPage(host: Host, drafts: Drafts, stash: TextStore): Page {
  const kind: RowKind = {
    title: 'Draft',
    restore: (store, id) => drafts.restore(store, id),
    move: { title: 'Move to stash', icon: 'archive', target: () => stash },
  };
  return {
    id: 'drafts',
    title: 'Drafts',
    placeholder: 'Search drafts',
    empty: "No drafts. Save Draft parks what is typed in pi's editor.",
    async load({ note, show, signal }) {
      const read = (store: DraftStore): Draft[] => {
        try {
          return store.read();
        } catch (error) {
          note(messageOf(error));
          return [];
        }
      };
      const own = read(drafts.store).map((draft) => entryRow(kind, drafts.store, draft));
      const others = drafts.others
        .map((store) => ({ store, entries: read(store) }))
        .filter(({ entries }) => entries.length > 0);
      if (others.length === 0) return own;

      const savedAt = ({ entries }: (typeof others)[number]): number => Date.parse(entries[0]?.savedAt ?? '');
      others.sort((a, b) => savedAt(b) - savedAt(a));
      const rows = (sessions: SessionSummary[]): PageRow[] => {
        const titles = new Map(sessions.map((session) => [encodeURIComponent(session.id), sessionTitle(session)]));
        const theirs = others.flatMap(({ store, entries }) => {
          const title = titles.get(store.name) ?? store.origin?.sessionName;
          const group = isOpenElsewhere(store)
            ? dotted(title, 'Open in another pi')
            : (title ?? 'From closed sessions');
          return entries.map((draft) => ({ ...entryRow(kind, store, draft), tier: 1, group }));
        });
        return [...own, ...theirs];
      };
      // The sessions' names can take a moment, and the drafts need not wait for them.
      const slow = setTimeout(() => show(rows([])), NAMES_WAIT_MS);
      return rows(await listSessions(projectSessionFolders(host), { signal }).finally(() => clearTimeout(slow)));
    },
  };
}
