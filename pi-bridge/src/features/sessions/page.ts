import { listSessions, type SessionSummary } from '../../history';
import { projectSessionFolders, sharesSessionFolder } from '../../host/sessions';
import type { Page, PageRow } from '../../palette/page';
import { dotted, plural, relativeTime } from '../../protocol/text';
import { sessionsOpenElsewhere } from '../../storage/instances';
import type { Kit } from '../kit';
import { resume } from './resume';
import { sessionTitle } from './title';

export function sessionsPage(kit: Kit): Page {
  const { host } = kit;
  return {
    id: 'sessions',
    title: 'Sessions',
    placeholder: 'Resume a session',
    empty: 'This project has no saved sessions yet.',
    async load({ signal, show }) {
      const { sessionId, cwd } = host;
      const elsewhere = sessionsOpenElsewhere();
      const shared = sharesSessionFolder(host);
      const toRow = (session: SessionSummary): PageRow => ({
        id: session.path,
        label: sessionTitle(session),
        description: dotted(
          relativeTime(session.modified),
          plural(session.messageCount, 'message'),
          elsewhere.has(session.id) && 'open in another pi',
        ),
        current: session.id === sessionId,
        actions: [{ id: 'resume', title: 'Resume', role: 'primary', run: (context) => resume(kit, context, session) }],
      });
      const toRows = (sessions: SessionSummary[]): PageRow[] =>
        sessions.filter((session) => !shared || session.cwd === cwd).map(toRow);
      const onProgress = (partial: SessionSummary[]): void => {
        show(toRows(partial));
      };
      return toRows(await listSessions(projectSessionFolders(host), { signal, onProgress }));
    },
  };
}
