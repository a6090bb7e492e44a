import fs from 'node:fs';
import path from 'node:path';

export interface SessionFile {
  name: string;
  path: string;
  size: number;
  mtimeMs: number;
  /** Differs after any change. Undefined for a file so fresh that a second change could get the same time. */
  stamp: string | undefined;
}

const CLOCK_TICK_MS = 20;

/** Undefined when the file is gone, or is not a plain file. */
export function statSessionFile(folder: string, name: string): SessionFile | undefined {
  try {
    const now = Date.now();
    const filePath = folder + path.sep + name;
    // Synchronous, because a trip to the thread pool costs several times the call itself.
    const stats = fs.statSync(filePath);
    if (!stats.isFile()) return undefined;
    const { size, mtimeMs, ctimeMs, ino } = stats;
    const stamp = Math.abs(now - ctimeMs) < CLOCK_TICK_MS ? undefined : `${ino}:${size}:${ctimeMs}`;
    return { name, path: filePath, size, mtimeMs, stamp };
  } catch {
    return undefined;
  }
}

/** Like pi, treats a folder that cannot be read as empty. */
export async function findSessionNames(folder: string): Promise<string[]> {
  const names = await fs.promises.readdir(folder).catch(() => []);
  return names.filter((name) => name.endsWith('.jsonl'));
}
