import type { Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine, printable } from '../../../../common/src/protocol/text';
import { nameLiveSession, nameSessionFile } from '../../host/sessions/session-files';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';
import { isCurrent, otherPiFinder } from './open-sessions';

interface Nameable {
  id: string;
  name?: string;
  /** Needed for any session but the live one. */
  path?: string;
}

/** That pi would neither show the name nor expect an entry that it has not written. */
function assertNotOpenElsewhere(session: { id: string; path: string }): void {
  const other = otherPiFinder()(session);
  if (other) throw new Error(`That session is open in another pi (${other}). Rename it there.`);
}

/** Without `given`, asks for the name. */
export async function rename(
  { host }: Kit,
  context: ActionContext,
  session: Nameable,
  given?: string,
): Promise<Outcome> {
  const { id, path } = session;
  const closed = path === undefined || isCurrent(host, { id, path }) ? undefined : { id, path };
  if (closed) assertNotOpenElsewhere(closed);
  const typed =
    given ?? (await context.input({ title: 'Rename session', placeholder: 'No name', value: session.name }));
  const name = printable(typed).replace(/\s+/g, ' ').trim();
  if (name !== (session.name ?? '')) {
    if (closed) {
      assertNotOpenElsewhere(closed);
      await nameSessionFile(closed.path, name);
    } else nameLiveSession(host, name);
  }
  return { message: name ? `Named the session "${oneLine(name, 80)}".` : 'The session has no name.' };
}
