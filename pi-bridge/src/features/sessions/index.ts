import { catalog } from '../../../../common/src/protocol/catalog';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { currentSession } from '../../host/sessions/sessions';
import { newSession } from '../../host/sessions/switching';
import type { Kit } from '../../kit';
import { whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';
import type { PageAction } from '../../palette/page';
import { cloneSessionCommand } from './clone';
import type { CountDrafts } from './delete';
import { sessionRows } from './page';
import { rename } from './rename';
import { cloneActions, resumeActions } from './row-actions';

const NO_SESSIONS = 'No project has saved sessions yet.';

function switchTo(page: string, title: string, icon: string): PageAction {
  return { id: 'scope', title, icon, key: 'alt+a', stays: true, run: () => ({ open: { page } }) };
}

export function addSessions(kit: Kit, countDrafts: CountDrafts): void {
  const { palette, host } = kit;
  const actions = resumeActions(kit, countDrafts);
  palette.addPage(
    {
      id: 'sessions',
      title: 'Sessions',
      placeholder: 'Resume a session: search titles and conversations',
      empty: 'This project has no saved sessions yet.',
      actions: [switchTo('allSessions', 'All Projects', 'globe')],
      ...sessionRows(host, 'project', actions),
    },
    { order: 120, description: "Resume one of this project's sessions" },
  );
  palette.addAction(catalog.sessions, ({ query }) => ({ open: { page: 'sessions', query } }));
  palette.addSlashCommand({ name: 'resume', run: (query) => ({ open: { page: 'sessions', query } }) });

  palette.addPage({
    id: 'allSessions',
    title: 'All Sessions',
    placeholder: "Resume a session; pi moves to that session's folder",
    empty: NO_SESSIONS,
    actions: [switchTo('sessions', 'This Project', 'folder')],
    ...sessionRows(host, 'all', actions),
  });
  palette.addAction(catalog.allSessions, ({ query }) => ({ open: { page: 'allSessions', query } }));

  palette.addPage({
    id: 'cloneSession',
    title: 'Clone a Session',
    placeholder: 'Copy a session into this project',
    empty: NO_SESSIONS,
    ...sessionRows(host, 'all', cloneActions(kit)),
  });
  palette.addSlashCommand(cloneSessionCommand(kit));

  palette.addAction(catalog.renameSession, ({ name }, context) => rename(kit, context, currentSession(host), name));
  palette.addSlashCommand({
    name: 'name',
    run: (name, context) => rename(kit, context, currentSession(host), name || undefined),
  });

  palette.addAction(catalog.newSession, ({ whenBusy }, context) =>
    whenIdle(kit, context, { title: 'New session', whenBusy }, async () => {
      await newSession(kit);
      return { message: 'Started a new session.' };
    }),
  );
  palette.addRootAction(catalog.newSession, { order: 10, label: 'Session: New', description: 'Start a new session' });
  const run = (_args: string, context: ActionContext): Promise<Outcome> =>
    palette.call(catalog.newSession.id, {}, context);
  palette.addSlashCommand({ name: 'new', run });
  palette.addSlashCommand({ name: 'clear', description: 'Start a new session (the same as /new)', run });
}
