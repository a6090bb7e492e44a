import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import { jsonFileNames, readJson, writeJson } from '../../../../common/src/storage/json-file';
import { withLock } from '../../../../common/src/storage/lock';
import { paletteDir } from '../../../../common/src/storage/paths';

// Whatever has left the drafts or the stash. Each removal is a file of its own, so that pis need not take turns.

export const KEEP_DAYS = 30;

const RemovalFile = v.object({
  version: v.literal(1),
  removedAt: v.number(),
  how: v.picklist(['deleted', 'cleared', 'restored']),
  /** The name of the store that they left. */
  box: v.string(),
  /** As they stood in its file. */
  entries: v.array(v.looseObject({ id: v.string(), text: v.string() })),
});
export type Removal = v.InferOutput<typeof RemovalFile>;

export function removedDir(): string {
  return paletteDir('removed');
}

export function removalFile(id: string): string {
  return path.join(removedDir(), `${encodeURIComponent(id)}.json`);
}

/** Newest first. Those that are over the age are deleted here. */
export function removalIds(): string[] {
  const oldest = Date.now() - KEEP_DAYS * 86_400_000;
  const ids = jsonFileNames(removedDir());
  const expired = new Set(ids.filter((id) => parseInt(id) < oldest));
  for (const id of expired) rm(removalFile(id), { force: true }).catch(() => undefined);
  return ids
    .filter((id) => !expired.has(id))
    .sort()
    .reverse();
}

export function readRemoval(id: string): Removal | undefined {
  return readJson(removalFile(id), RemovalFile);
}

/** Records the entries, then runs `remove`. If either fails, neither has happened. Returns the removal's id. */
export function recordRemoval(removal: Pick<Removal, 'how' | 'box' | 'entries'>, remove: () => void): string {
  const removedAt = Date.now();
  const id = `${removedAt}-${randomBytes(4).toString('hex')}`;
  removalIds();
  writeJson(removalFile(id), { version: 1, removedAt, ...removal } satisfies Removal);
  try {
    remove();
  } catch (error) {
    rmSync(removalFile(id), { force: true });
    throw error;
  }
  return id;
}

/** Takes entries off the record, after `use` has had them. Without an id, all of the removal's. */
export function takeRemoved(
  id: string,
  entryId: string | undefined,
  use: (removal: Removal) => Promise<void>,
): Promise<void> {
  return withLock(removalFile(id), async () => {
    const removal = readRemoval(id);
    const entries = removal?.entries.filter((entry) => (entryId ?? entry.id) === entry.id) ?? [];
    if (!removal || entries.length === 0) throw new Error('That is no longer under Recently Removed.');
    await use({ ...removal, entries });
    const rest = removal.entries.filter((entry) => !entries.includes(entry));
    if (rest.length > 0) writeJson(removalFile(id), { ...removal, entries: rest });
    else rmSync(removalFile(id));
  });
}
