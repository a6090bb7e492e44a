import { readdirSync } from 'node:fs';
import type { Host } from '../../host/host';
import { allSessionFolders } from '../../host/sessions';
import { sessionsOpenElsewhere } from '../../storage/instances';
import { DraftBox } from './draft-box';

/** pi names a session's file `<time>_<id>.jsonl`. */
function sessionIdsIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => /_(.+)\.jsonl$/.exec(name)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** Other sessions' boxes that resuming cannot reach, because the session was deleted or never had a message. */
export function strandedBoxes(host: Host, alsoNamed: Set<string>): DraftBox[] {
  const own = DraftBox.of(host.sessionId).name;
  const others = DraftBox.all().filter(({ name }) => name !== own);
  if (others.length === 0) return [];
  const reachableIds = [...allSessionFolders(host).flatMap(sessionIdsIn), ...sessionsOpenElsewhere().keys()];
  const reachable = new Set(reachableIds.map(encodeURIComponent));
  return others.filter(({ name }) => !reachable.has(name) || alsoNamed.has(name));
}
