import { sessionsOpenElsewhere } from '../../storage/instances';
import { tildePath } from '../../storage/paths';

/** Names the other pi that has the session open, if there is one. */
export function otherPiIn(sessionId: string): string | undefined {
  const other = sessionsOpenElsewhere().get(sessionId);
  return other && `pid ${other.pid}, in ${tildePath(other.cwd)}`;
}
