import path from 'node:path';
import { loadRows, saveRows, sweepCaches, type CacheRow } from './cache';
import { findSessionFiles, type SessionFile } from './files';
import { readLines } from './lines';
import { Pacer, Progress, readEach } from './pacing';
import { Summarizer, type SessionSummary } from './summary';

interface ListOptions {
  signal: AbortSignal;
  onProgress?: (partial: SessionSummary[]) => void;
}

interface Folder {
  path: string;
  /** The cache rows that are still true. */
  rows: CacheRow[];
  changed: boolean;
}

interface Found {
  file: SessionFile;
  session: SessionSummary;
}

/** Every session in the folders, in pi's order. Rejects with the signal's reason when it is aborted. */
export async function listSessions(folderPaths: string[], options: ListOptions): Promise<SessionSummary[]> {
  const { signal, onProgress } = options;
  signal.throwIfAborted();
  const paths = [...new Set(folderPaths.map((folder) => path.resolve(folder)))];
  const pacer = new Pacer(signal);
  const folders: Folder[] = [];
  const found: Found[] = [];
  const unread: { file: SessionFile; folder: Folder }[] = [];
  const sorted = (): SessionSummary[] => inPiOrder(found, paths.length > 1);
  const progress = new Progress(() => onProgress?.(sorted()));

  for (const folderPath of paths) {
    const [files, cached] = await Promise.all([findSessionFiles(folderPath, pacer), loadRows(folderPath, pacer)]);
    signal.throwIfAborted();
    const folder: Folder = { path: folderPath, rows: [], changed: false };
    for (const file of files) {
      if (pacer.due) await pacer.rest();
      const row = cached.get(file.name);
      if (row && row[1] === file.stamp) {
        folder.rows.push(row);
        if (row[2]) found.push({ file, session: { path: file.path, ...row[2] } });
      } else unread.push({ file, folder });
    }
    folder.changed = folder.rows.length !== cached.size;
    folders.push(folder);
  }
  if (found.length > 0) progress.changed();

  unread.sort((a, b) => b.file.mtimeMs - a.file.mtimeMs);
  try {
    await readEach(unread, signal, async ({ file, folder }, buffer) => {
      const summarizer = new Summarizer();
      try {
        await readLines(file.path, { signal, buffer, onChunk: () => progress.tick() }, (line) => summarizer.add(line));
      } catch {
        // Like pi, leave out a file that cannot be read. It is not cached, so the next list tries again.
        return;
      }
      const session = summarizer.finish(file.path, file.mtimeMs);
      remember(folder, file, session);
      if (!session) return;
      found.push({ file, session });
      progress.changed();
    });
  } finally {
    // Also after an abort, so that a very long history is listed a little further each time.
    for (const folder of folders) if (folder.changed) await saveRows(folder.path, folder.rows, new Pacer());
  }
  await sweepCaches(paths, signal);
  signal.throwIfAborted();
  return sorted();
}

function remember(folder: Folder, file: SessionFile, session: SessionSummary | undefined): void {
  if (file.stamp === undefined) return;
  const summary = session && { ...session, path: undefined };
  folder.rows.push(summary ? [file.name, file.stamp, summary] : [file.name, file.stamp]);
  folder.changed = true;
}

/** pi breaks ties by file name; its list of several folders looks at the files' times first. */
function inPiOrder(found: Found[], severalFolders: boolean): SessionSummary[] {
  found.sort(
    (a, b) =>
      b.session.modified - a.session.modified ||
      (severalFolders ? b.file.mtimeMs - a.file.mtimeMs : 0) ||
      b.file.name.localeCompare(a.file.name),
  );
  return found.map(({ session }) => session);
}
