import { appendFile, open } from 'node:fs/promises';
import { SessionManager } from '../../pi/agent';
import type { Host } from '../lifecycle/host';
import { assertSessionFile, projectSessionFolders } from './sessions';

/** An empty name clears it. */
export function nameLiveSession(host: Host, name: string): void {
  host.pi.setSessionName(name);
  host.changed();
}

/** For a session that no pi has open. An empty name clears it. */
export async function nameSessionFile(file: string, name: string): Promise<void> {
  await assertSessionFile(file);
  await endLastLine(file);
  SessionManager.open(file).appendSessionInfo(name);
}

/** 0.73 would glue a new entry to a last line that has no line break, and then read neither. */
async function endLastLine(file: string): Promise<void> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(1), 0, 1, (await handle.stat()).size - 1);
    if (buffer.toString() !== '\n') await appendFile(file, '\n');
  } finally {
    await handle.close();
  }
}

/** Copies a session, with all its branches, into pi's project. Returns the copy's file. */
export async function copySessionHere(host: Host, file: string): Promise<string> {
  await assertSessionFile(file);
  // Opening upgrades a file in an older format. The copy claims the current one whatever its entries are.
  SessionManager.open(file);
  const copy = SessionManager.forkFrom(file, host.cwd, projectSessionFolders(host)[0]).getSessionFile();
  if (!copy) throw new Error('pi did not save the copy.');
  return copy;
}
