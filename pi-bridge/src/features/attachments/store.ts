import { existsSync } from 'node:fs';
import { readFile, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import { Attachment } from '../../../../common/src/protocol/attachment';
import { isRunning } from '../../../../common/src/storage/instances';
import { jsonFileNames, readJson, writeJson } from '../../../../common/src/storage/json-file';
import { paletteDir, realPath } from '../../../../common/src/storage/paths';
import { markerId, markersIn, newMarker } from './marker';

const KEEP_MS = 30 * 86_400_000;

const Stored = v.object({
  version: v.literal(1),
  marker: v.string(),
  pid: v.number(),
  /** The folder of the pi that made it. The first release did not store this. */
  cwd: v.optional(v.string()),
  attachment: Attachment,
});
type Stored = v.InferOutput<typeof Stored>;

function fileFor(id: string): string {
  return paletteDir('attachments', `${id}.json`);
}

/** Returns the marker that stands for it. */
export function storeAttachment(attachment: Attachment, cwd: string): string {
  const marker = newMarker(attachment, cwd);
  const file = fileFor(markerId(marker));
  if (existsSync(file)) return storeAttachment(attachment, cwd);
  writeJson(file, { version: 1, marker, pid: process.pid, cwd: realPath(cwd), attachment } satisfies Stored);
  return marker;
}

/** Undefined unless the whole marker is one that we made. */
export function loadMarker(marker: string): Stored | undefined {
  const stored = readJson(fileFor(markerId(marker)), Stored);
  return stored?.marker === marker ? stored : undefined;
}

/**
 * Removes what is over 30 days old, unless its marker can still be submitted: from `unsent` text, from a file in
 * one of `markerFolders`, or from the editor or history of the pi that made it. A submitted marker needs no store,
 * since its session holds the text.
 */
export async function pruneAttachments(markerFolders: string[], unsent: string): Promise<void> {
  const expired: string[] = [];
  for (const id of jsonFileNames(paletteDir('attachments'))) {
    if (Date.now() - (await stat(fileFor(id))).mtimeMs > KEEP_MS) expired.push(id);
  }
  if (expired.length === 0) return;
  const saved = new Set(markersIn(unsent).map(markerId));
  for (const folder of markerFolders) {
    for (const name of jsonFileNames(folder)) {
      const text = await readFile(path.join(folder, `${name}.json`), 'utf8');
      for (const marker of markersIn(text)) saved.add(markerId(marker));
    }
  }
  for (const id of expired) {
    // Its 30 days start again, so that it outlasts a move from a draft into some pi's editor.
    if (saved.has(id)) await utimes(fileFor(id), new Date(), new Date());
    else if (!madeByRunningPi(id)) await rm(fileFor(id), { force: true });
  }
}

function madeByRunningPi(id: string): boolean {
  try {
    const stored = readJson(fileFor(id), Stored);
    return stored !== undefined && isRunning(stored.pid);
  } catch {
    return false;
  }
}
