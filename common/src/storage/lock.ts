import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from '../protocol/errors';
import { makePrivateFolder } from './private-folder';
import { writeFailure } from './text-file';

/** A lock this old belongs to a killed process. */
const STALE_MS = 5000;
const RETRY_MS = 15;

/** Runs `change` while no other pi can change the file. Read the file inside `change`, not before. */
export async function withLock<Result>(file: string, change: () => Result | Promise<Result>): Promise<Result> {
  const release = await acquire(file);
  try {
    return await change();
  } finally {
    await release().catch(() => undefined);
  }
}

async function acquire(file: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  const deadline = Date.now() + 2 * STALE_MS;
  // The library's own retries would also sit out errors that waiting cannot cure, such as a read-only folder.
  for (;;) {
    try {
      makePrivateFolder(path.dirname(file));
      // The default for a compromised lock is an uncaught exception, which would end pi.
      return await lockfile.lock(file, { realpath: false, stale: STALE_MS, onCompromised: () => undefined });
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED' || Date.now() > deadline) throw writeFailure(file, error);
      await delay(RETRY_MS);
    }
  }
}
