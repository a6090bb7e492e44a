import { setTimeout as delay } from 'node:timers/promises';
import type { Editors } from '../../palette/editors';
import type { Channel } from '../../protocol/channel';
import { listUnsaved } from '../../protocol/review';

const PATIENCE_MS = 5000;

async function unsavedIn(channel: Channel): Promise<string[]> {
  const silence = delay(PATIENCE_MS, undefined, { ref: false });
  const files: unknown = await Promise.race([channel.request(listUnsaved, {}), silence]).catch(() => undefined);
  if (Array.isArray(files)) return files as string[];
  if (channel.closed.aborted) return [];
  throw new Error('A VS Code window did not say whether it has unsaved changes, so no file was touched.');
}

/** The files with unsaved changes in any attached window. */
export async function unsavedFiles({ channels }: Editors): Promise<Set<string>> {
  return new Set((await Promise.all([...channels].map(unsavedIn))).flat());
}
