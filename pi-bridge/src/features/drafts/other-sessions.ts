import { existsSync, readdirSync, statSync } from 'node:fs';
import type { Host } from '../../host/host';
import { allSessionFolders, projectSessionFolders } from '../../host/sessions';
import { otherPis } from '../../storage/instances';
import { realPath } from '../../storage/paths';
import { isSameProject } from '../../storage/projects';
import { DraftBox } from './draft-box';

/** A drafts file smaller than this holds no draft. Most are, and need not be read. */
const MIN_FILE_BYTES = 48;

/** pi names a session's file `<time>_<id>.jsonl`. */
function boxNamesIn(folders: string[]): Set<string> {
  const files = folders.flatMap((folder) => {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  });
  return new Set(files.flatMap((name) => /_(.+)\.jsonl$/.exec(name)?.[1] ?? []).map(encodeURIComponent));
}

/** The boxes of this project's other sessions, those in `alsoNamed`, and those that no project would list. */
export function otherBoxes(host: Host, alsoNamed: Set<string>): DraftBox[] {
  const own = DraftBox.of(host.sessionId).name;
  const here = realPath(host.cwd);
  let ofProject: Set<string> | undefined;
  let ofAnyProject: Set<string> | undefined;
  return DraftBox.all().filter((box) => {
    if (box.name === own || (statSync(box.file, { throwIfNoEntry: false })?.size ?? 0) < MIN_FILE_BYTES) return false;
    if (alsoNamed.has(box.name)) return true;
    const { origin } = box;
    if (origin) return isSameProject(origin.cwd, here) || !existsSync(origin.cwd);
    if ((ofProject ??= boxNamesIn(projectSessionFolders(host))).has(box.name)) return true;
    return !(ofAnyProject ??= boxNamesIn(allSessionFolders(host))).has(box.name);
  });
}

export function isOpenElsewhere(box: DraftBox): boolean {
  return otherPis().some(({ sessionId }) => DraftBox.of(sessionId).name === box.name);
}
