import type { SessionSummary } from '../../history';
import { assertResumable, resumeSession } from '../../host/sessions';
import type { ActionContext } from '../../palette/action-context';
import type { Outcome } from '../../protocol/interaction';
import { sessionsOpenElsewhere } from '../../storage/instances';
import { tildePath } from '../../storage/paths';
import type { Kit } from '../kit';
import { whenIdle } from '../when-idle';
import { sessionTitle } from './title';

export async function resume(kit: Kit, context: ActionContext, session: SessionSummary): Promise<Outcome> {
  const title = sessionTitle(session);
  if (session.id === context.sessionId) return { message: `pi is already in "${title}".` };
  await assertResumable(session.path);
  const other = sessionsOpenElsewhere().get(session.id);
  if (other) {
    await context.confirm({
      title: `"${title}" is open in another pi.`,
      detail: `That pi (pid ${String(other.pid)}, in ${tildePath(other.cwd)}) and this one would both write to it, without seeing each other's messages.`,
      confirmLabel: 'Resume Anyway',
    });
  }
  await context.resume();
  return whenIdle(kit, context, { title: 'Resume session' }, async () => {
    await resumeSession(kit.host, session.path);
    return { message: `Resumed "${title}".` };
  });
}
