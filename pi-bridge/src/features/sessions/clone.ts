import { Cancelled } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine, plural } from '../../../../common/src/protocol/text';
import { tildePath } from '../../../../common/src/storage/paths';
import { listSessions, type SessionSummary } from '../../history';
import { copySessionHere } from '../../host/sessions/session-files';
import { allSessionFolders, assertSessionFile } from '../../host/sessions/sessions';
import { replaceSession } from '../../host/sessions/switching';
import type { Kit } from '../../kit';
import { sessionTitle } from '../../kit/session-title';
import { whenIdle } from '../../kit/when-idle';
import type { ActionContext } from '../../palette/action-context';
import type { SlashCommand } from '../../palette/palette';

const MAX_COMPLETIONS = 20;

export async function cloneHere(kit: Kit, context: ActionContext, session: SessionSummary): Promise<Outcome> {
  const { host } = kit;
  await assertSessionFile(session.path);
  await context.resume();
  return whenIdle(kit, context, { title: 'Clone session' }, async () => {
    let copy = '';
    try {
      await replaceSession(kit, async (ctx) => ctx.switchSession((copy = await copySessionHere(host, session.path))));
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      return { cancelled: true, message: `pi did not switch. The copy is ${tildePath(copy)}` };
    }
    return { message: `Cloned "${sessionTitle(session)}" into this project.` };
  });
}

export function cloneSessionCommand(kit: Kit): SlashCommand {
  const everySession = (signal = new AbortController().signal): Promise<SessionSummary[]> =>
    listSessions(allSessionFolders(kit.host), { signal });
  let completing = new AbortController();
  return {
    name: 'clone-session',
    description: 'Clone a session from any project into this one, and switch to it',
    async complete(prefix) {
      completing.abort();
      completing = new AbortController();
      const typed = prefix.trim().toLowerCase();
      return (await everySession(completing.signal))
        .filter(({ id, name }) => id.toLowerCase().startsWith(typed) || name?.toLowerCase().includes(typed))
        .slice(0, MAX_COMPLETIONS)
        .map((session) => ({
          value: session.id,
          label: sessionTitle(session),
          description: oneLine(dotted(tildePath(session.cwd), session.id)),
        }));
    },
    async run(id, context) {
      if (!id) return { open: { page: 'cloneSession' } };
      const starting = (await everySession()).filter((session) => session.id.startsWith(id));
      const session = starting.find((candidate) => candidate.id === id) ?? (starting.length === 1 && starting[0]);
      if (session) return cloneHere(kit, context, session);
      const found = starting.length === 0 ? 'No session has' : `${plural(starting.length, 'session')} have`;
      throw new Error(`${found} an id that starts with "${oneLine(id, 60)}".`);
    },
  };
}
