import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import { dotted, plural, relativeTime } from '../../../../common/src/protocol/text';
import { tildePath } from '../../../../common/src/storage/paths';
import { listSessions, searchSessions, type SessionMatch, type SessionSummary } from '../../history';
import type { Host } from '../../host/lifecycle/host';
import {
  allSessionFolders,
  currentSession,
  projectSessionFolders,
  sharesSessionFolder,
} from '../../host/sessions/sessions';
import { sessionTitle } from '../../kit/session-title';
import type { Page, PageRow } from '../../palette/page';
import { otherPiFinder, sessionMatcher } from './open-sessions';
import type { RowActions } from './row-actions';

export type Scope = 'project' | 'all';

/** A search of the conversations reads every file, so it waits for a gap in the typing. */
const TYPING_GAP_MS = 200;
/** The cache yields a whole history at once, and building all its rows in one go would hold up pi. */
const ROWS_PER_TURN = 250;

interface Listing {
  list(signal: AbortSignal, onProgress: (sessions: SessionSummary[]) => void): Promise<SessionSummary[]>;
  rowOf: (session: SessionSummary) => PageRow;
}

/** Progress reports repeat all that came before, so each row is built only once. */
function once<Key, Value>(build: (key: Key) => Value): (key: Key) => Value {
  const built = new Map<Key, Value>();
  return (key) => {
    if (!built.has(key)) built.set(key, build(key));
    return built.get(key) as Value;
  };
}

function listing(host: Host, scope: Scope, actionsFor: RowActions): Listing {
  const { cwd } = host;
  const isCurrent = sessionMatcher(currentSession(host));
  const folders = scope === 'all' ? allSessionFolders(host) : projectSessionFolders(host);
  const holdsOthers = scope === 'project' && sharesSessionFolder(host);
  const inScope = (sessions: SessionSummary[]): SessionSummary[] =>
    holdsOthers ? sessions.filter((session) => session.cwd === cwd) : sessions;
  const otherPiIn = otherPiFinder();
  const folderName = once(tildePath);
  const messages = once((count: number) => plural(count, 'message'));
  return {
    list: async (signal, report) =>
      inScope(await listSessions(folders, { signal, onProgress: (partial) => report(inScope(partial)) })),
    rowOf: once((session) => ({
      id: session.path,
      label: sessionTitle(session),
      description: dotted(
        scope === 'all' && session.cwd !== '' && folderName(session.cwd),
        relativeTime(session.modified),
        messages(session.messageCount),
        otherPiIn(session) && 'open in another pi',
      ),
      current: isCurrent(session),
      actions: actionsFor(session),
    })),
  };
}

/** The rows of a page of sessions: by title, then by what was said in them. */
export function sessionRows(host: Host, scope: Scope, actionsFor: RowActions): Pick<Page, 'load' | 'find'> {
  return {
    async load({ signal, show }) {
      const sessions = listing(host, scope, actionsFor);
      let shown = 0;
      const showMore = (known: SessionSummary[]): void => {
        shown = Math.min(known.length, shown + ROWS_PER_TURN);
        show(known.slice(0, shown).map(sessions.rowOf));
      };
      const all = await sessions.list(signal, showMore);
      for (let built = shown; built < all.length; built += ROWS_PER_TURN) {
        await nextTurn(undefined, { signal });
        all.slice(built, built + ROWS_PER_TURN).forEach(sessions.rowOf);
      }
      return all.map(sessions.rowOf);
    },
    async find({ rows, query, typed, signal, show }) {
      if (!/\S\S/u.test(query)) return [];
      if (typed) await pause(TYPING_GAP_MS, undefined, { signal });
      const sessions = rows.map((row) => ({ path: row.id, row }));
      type Match = SessionMatch<(typeof sessions)[number]>;
      const rowOf = once(({ session, snippet }: Match) => ({ ...session.row, detail: snippet }));
      const onProgress = (partial: Match[]): void => show(partial.map(rowOf));
      return (await searchSessions(sessions, query, { signal, onProgress })).map(rowOf);
    },
  };
}
