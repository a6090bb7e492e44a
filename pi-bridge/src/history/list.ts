import path from 'node:path';
import { type CacheRow, loadRows, saveRows, sweepCaches } from './cache';
import { findSessionNames, type SessionFile, statSessionFile } from './files';
import { readLines } from './lines';
import { Pacer, Progress, readEach } from './pacing';
import { type SessionSummary, Summarizer } from './summary';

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

const QUICK_FILE_BYTES = 4 * 1024 * 1024;

/** Every session in the folders, in pi's order. Rejects with the signal's reason when it is aborted. */
export async function listSessions(folders: string[], options: ListOptions): Promise<SessionSummary[]> {
  options.signal.throwIfAborted();
  const paths = [...new Set(folders.map((folder) => path.resolve(folder)))];
  const listing = new Listing(paths, options);
  await listing.run();
  await sweepCaches(paths, options.signal);
  options.signal.throwIfAborted();
  return listing.inPiOrder();
}

class Listing {
  private readonly folders: Folder[];
  private readonly found: { file: SessionFile; session: SessionSummary }[] = [];
  private readonly unread: { file: SessionFile; folder: Folder }[] = [];
  private readonly signal: AbortSignal;
  private readonly pacer: Pacer;
  private readonly progress: Progress;

  constructor(paths: string[], { signal, onProgress }: ListOptions) {
    this.folders = paths.map((folder) => ({ path: folder, rows: [], changed: false }));
    this.signal = signal;
    this.pacer = new Pacer(signal);
    this.progress = new Progress(() => onProgress?.(this.inPiOrder()));
  }

  async run(): Promise<void> {
    for (const folder of this.folders) await this.survey(folder);
    if (this.found.length > 0) this.progress.changed();
    this.unread.sort((a, b) => b.file.mtimeMs - a.file.mtimeMs);
    try {
      await readEach(this.unread, this.signal, ({ file, folder }, buffer) => this.read(file, folder, buffer));
    } finally {
      // Also after an abort, so that a very long history is listed a little further each time.
      for (const folder of this.folders) if (folder.changed) await saveRows(folder.path, folder.rows, new Pacer());
    }
  }

  /** pi breaks ties by file name; its list of several folders looks at the files' times first. */
  inPiOrder(): SessionSummary[] {
    this.found.sort(
      (a, b) =>
        b.session.modified - a.session.modified ||
        (this.folders.length > 1 ? b.file.mtimeMs - a.file.mtimeMs : 0) ||
        b.file.name.localeCompare(a.file.name),
    );
    return this.found.map(({ session }) => session);
  }

  /** Takes what it can from the folder's cache, and queues the other files. */
  private async survey(folder: Folder): Promise<void> {
    const [names, cached] = await Promise.all([findSessionNames(folder.path), loadRows(folder.path, this.pacer)]);
    this.signal.throwIfAborted();
    const alreadyRead = cached.size === 0 && this.folders.length === 1 && (await this.readLatest(folder, names));
    for (const name of names) {
      if (this.pacer.due) await this.pacer.rest();
      const file = name !== alreadyRead && statSessionFile(folder.path, name);
      if (!file) continue;
      const row = cached.get(name);
      if (row && row[1] === file.stamp) {
        folder.rows.push(row);
        if (row[2]) this.found.push({ file, session: { path: file.path, ...row[2] } });
      } else this.unread.push({ file, folder });
    }
    folder.changed ||= folder.rows.length !== cached.size;
  }

  /** Names start with the time of creation, so a first row need not wait until every file's time is known. */
  private async readLatest(folder: Folder, names: string[]): Promise<string | undefined> {
    const latest = names.reduce((a, b) => (a > b ? a : b), '');
    const file = statSessionFile(folder.path, latest);
    if (!file || file.size > QUICK_FILE_BYTES) return undefined;
    await this.read(file, folder);
    return latest;
  }

  private async read(file: SessionFile, folder: Folder, buffer?: Buffer): Promise<void> {
    const summarizer = new Summarizer();
    const options = { signal: this.signal, buffer, end: file.size, onChunk: () => this.progress.tick() };
    try {
      await readLines(file.path, options, (line) => summarizer.add(line));
    } catch {
      // Like pi, leave out a file that cannot be read. It is not cached, so the next list tries again.
      return;
    }
    const session = summarizer.finish(file.path, file.mtimeMs);
    if (file.stamp !== undefined) {
      const summary = session && { ...session, path: undefined };
      folder.rows.push(summary ? [file.name, file.stamp, summary] : [file.name, file.stamp]);
      folder.changed = true;
    }
    if (!session || this.signal.aborted) return;
    this.found.push({ file, session });
    this.progress.changed();
  }
}
