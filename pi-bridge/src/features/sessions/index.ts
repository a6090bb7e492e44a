import { newSession } from '../../host/sessions';
import { catalog } from '../../protocol/catalog';
import type { Kit } from '../kit';
import { whenIdle } from '../when-idle';
import { sessionsPage } from './page';

export function addSessions(kit: Kit): void {
  const { palette, host } = kit;
  palette.addPage(sessionsPage(kit), { order: 120, description: "Resume one of this project's sessions" });
  palette.addAction(catalog.sessions, ({ query }) => ({ open: { page: 'sessions', query } }));
  palette.addSlashCommand({ name: 'resume', run: (query) => ({ open: { page: 'sessions', query } }) });

  palette.addAction(catalog.newSession, ({ whenBusy }, context) =>
    whenIdle(kit, context, { title: 'New session', whenBusy }, async () => {
      await newSession(host);
      return { message: 'Started a new session.' };
    }),
  );
  palette.addRootAction(catalog.newSession, { order: 10, label: 'Session: New', description: 'Start a new session' });
  palette.addSlashCommand({ name: 'new', run: (_args, context) => palette.call(catalog.newSession.id, {}, context) });
}
