import fs from 'node:fs';
import path from 'node:path';
import type { Pacer } from './pacing';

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
export function statSessionFile(filePath: string, name: string): SessionFile | undefined {
  try {
    const now = Date.now();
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
export async function findSessionFiles(folder: string, pacer: Pacer): Promise<SessionFile[]> {
  const names = await fs.promises.readdir(folder).catch(() => []);
  const prefix = path.join(folder, path.sep);
  const files: SessionFile[] = [];
  for (const name of names) {
    if (pacer.due) await pacer.rest();
    // Synchronous, because a trip to the thread pool costs several times the call itself.
    const file = name.endsWith('.jsonl') && statSessionFile(prefix + name, name);
    if (file) files.push(file);
  }
  return files;
}
