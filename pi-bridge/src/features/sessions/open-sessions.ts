import { otherPis } from '../../../../common/src/storage/instances';
import { realPath, tildePath } from '../../../../common/src/storage/paths';
import type { Host } from '../../host/lifecycle/host';
import { currentSession } from '../../host/sessions/sessions';

/** Resolved once for each pi, since a page asks about every row. */
export function sessionMatcher({
  id,
  file,
}: {
  id: string;
  file?: string;
}): (session: { id: string; path: string }) => boolean {
  const real = file && realPath(file);
  // A copied file has the same id. A pi with the first release of the bridge does not say which file it has.
  return (session) => session.id === id && (real === undefined || realPath(session.path) === real);
}

export function isCurrent(host: Host, session: { id: string; path: string }): boolean {
  return sessionMatcher(currentSession(host))(session);
}

/** Returns a function that names the other pi that has a session open, if there is one. */
export function otherPiFinder(): (session: { id: string; path: string }) => string | undefined {
  const others = otherPis().map(({ pid, cwd, sessionId, sessionFile }) => ({
    name: `pid ${pid}, in ${tildePath(cwd)}`,
    has: sessionMatcher({ id: sessionId, file: sessionFile }),
  }));
  return (session) => others.find(({ has }) => has(session))?.name;
}
