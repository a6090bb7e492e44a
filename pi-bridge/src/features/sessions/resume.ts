import { existsSync } from 'node:fs';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { tildePath } from '../../../../common/src/storage/paths';
import type { SessionSummary } from '../../history';
import { assertResumable } from '../../host/sessions/sessions';
import { resumeSession } from '../../host/sessions/switching';
import type { Kit } from '../../kit';
import { sessionTitle } from '../../kit/session-title';
import { whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';
import { cloneHere } from './clone';
import { isCurrent, otherPiFinder } from './open-sessions';

export async function resume(kit: Kit, context: ActionContext, session: SessionSummary): Promise<Outcome> {
  const title = sessionTitle(session);
  if (isCurrent(kit.host, session)) return { message: `pi is already in "${title}".` };
  if (session.cwd && !existsSync(session.cwd)) {
    await context.confirm({
      title: `The folder of "${title}", ${tildePath(session.cwd)}, no longer exists.`,
      detail: `pi can go on with a copy of the session in ${tildePath(kit.host.cwd)}.`,
      confirmLabel: 'Clone Here',
    });
    return cloneHere(kit, context, session);
  }
  await assertResumable(session.path);
  const other = otherPiFinder()(session);
  if (other) {
    await context.confirm({
      title: `"${title}" is open in another pi.`,
      detail: `That pi (${other}) and this one would both write to it, without seeing each other's messages.`,
      confirmLabel: 'Resume Anyway',
    });
  }
  await context.resume();
  return whenIdle(kit, context, { title: 'Resume session' }, async () => {
    await resumeSession(kit, session.path);
    return { message: `Resumed "${title}".` };
  });
}
