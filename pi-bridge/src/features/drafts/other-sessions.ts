import { existsSync, readdirSync, statSync } from 'node:fs';
import { otherPis } from '../../../../common/src/storage/instances';
import { realPath } from '../../../../common/src/storage/paths';
import { isSameProject } from '../../../../common/src/storage/projects';
import type { Host } from '../../host/lifecycle/host';
import { allSessionFolders, projectSessionFolders } from '../../host/sessions/sessions';
import { DraftStore } from './draft-store';

/** A drafts file smaller than this holds no draft. Most are, and need not be read. */
const MIN_FILE_BYTES = 48;

/** pi names a session's file `<time>_<id>.jsonl`. */
function storeNamesIn(folders: string[]): Set<string> {
  const files = folders.flatMap((folder) => {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  });
  return new Set(files.flatMap((name) => /_(.+)\.jsonl$/.exec(name)?.[1] ?? []).map(encodeURIComponent));
}

/** The stores of this project's other sessions, those in `alsoNamed`, and those that no project would list. */
export function otherStores(host: Host, alsoNamed: Set<string>): DraftStore[] {
  const own = DraftStore.of(host.sessionId).name;
  const here = realPath(host.cwd);
  let ofProject: Set<string> | undefined;
  let ofAnyProject: Set<string> | undefined;
  return DraftStore.all().filter((store) => {
    if (store.name === own || (statSync(store.file, { throwIfNoEntry: false })?.size ?? 0) < MIN_FILE_BYTES)
      return false;
    if (alsoNamed.has(store.name)) return true;
    const { origin } = store;
    if (origin) return isSameProject(origin.cwd, here) || !existsSync(origin.cwd);
    if ((ofProject ??= storeNamesIn(projectSessionFolders(host))).has(store.name)) return true;
    return !(ofAnyProject ??= storeNamesIn(allSessionFolders(host))).has(store.name);
  });
}

export function isOpenElsewhere(store: DraftStore): boolean {
  return otherPis().some(({ sessionId }) => DraftStore.of(sessionId).name === store.name);
}
