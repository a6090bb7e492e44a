import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { paletteDir } from '../../../common/src/storage/paths';
import { readLines } from './lines';
import type { Pacer } from './pacing';
import type { SessionSummary } from './summary';

/** A file that is not a session has no summary. */
export type CacheRow = [name: string, stamp: string, summary?: Omit<SessionSummary, 'path'>];

/** Part of every checksum: change it with the rows' shape or meaning, and older rows are ignored. */
const FORMAT = 'sessions 1';
const ROWS_PER_LINE = 250;
const DIGEST_LENGTH = 40;
const ABANDONED_AFTER_MS = 60_000;

const digest = (data: string | Buffer): string => createHash('sha1').update(FORMAT).update(data).digest('hex');
const cacheDir = (): string => path.join(paletteDir(), 'cache', 'sessions');
const cacheFile = (folder: string): string => path.join(cacheDir(), digest(folder));

/** A folder's cache file holds the folder's path, then lines of a checksum and rows. Damaged lines are ignored. */
export async function loadRows(folder: string, pacer: Pacer): Promise<Map<string, CacheRow>> {
  const bytes = await fs.readFile(cacheFile(folder)).catch(() => Buffer.alloc(0));
  const rows = new Map<string, CacheRow>();
  for (let start = 0, end; (end = bytes.indexOf('\n', start)) >= 0; start = end + 1) {
    if (pacer.due) await pacer.rest();
    const json = bytes.subarray(start + DIGEST_LENGTH, end);
    if (json.length === 0 || digest(json) !== bytes.toString('latin1', start, start + DIGEST_LENGTH)) continue;
    for (const row of JSON.parse(json.toString()) as CacheRow[]) rows.set(row[0], row);
  }
  return rows;
}

/** Each row stands alone, so it does not matter which of several pis writes last, or whether writing works. */
export async function saveRows(folder: string, rows: CacheRow[], pacer: Pacer): Promise<void> {
  const parts = [Buffer.from(`${encodeURIComponent(folder)}\n`)];
  for (let start = 0; start < rows.length; start += ROWS_PER_LINE) {
    if (pacer.due) await pacer.rest();
    const json = Buffer.from(JSON.stringify(rows.slice(start, start + ROWS_PER_LINE)));
    parts.push(Buffer.from(digest(json)), json, Buffer.from('\n'));
  }
  try {
    await fs.mkdir(cacheDir(), { recursive: true, mode: 0o700 });
    if (rows.length === 0) await fs.rm(cacheFile(folder), { force: true });
    else await writeFileAtomic(cacheFile(folder), Buffer.concat(parts), { mode: 0o600, fsync: false });
  } catch {
    // The list is only slower without its cache.
  }
}

/** Removes the caches of deleted folders, which nobody will list again, and the leavings of interrupted writes. */
export async function sweepCaches(listedFolders: string[], signal: AbortSignal): Promise<void> {
  const listed = new Set(listedFolders.map(digest));
  const buffer = Buffer.allocUnsafe(16 * 1024);
  for (const name of await fs.readdir(cacheDir()).catch(() => [])) {
    if (signal.aborted) return;
    if (listed.has(name)) continue;
    const file = path.join(cacheDir(), name);
    if (await isObsolete(file, buffer).catch(() => true)) await fs.rm(file).catch(() => undefined);
  }
}

async function isObsolete(file: string, buffer: Buffer): Promise<boolean> {
  if (path.extname(file) !== '') return Date.now() - (await fs.stat(file)).mtimeMs > ABANDONED_AFTER_MS;
  let folder = '';
  await readLines(file, { buffer }, (line) => {
    folder = decodeURIComponent(line);
    return true;
  });
  return !(await fs.stat(folder)).isDirectory();
}
