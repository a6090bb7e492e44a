import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { errorCode, messageOf } from '../../../../common/src/protocol/errors';
import { tildePath } from '../../../../common/src/storage/paths';
import { readSessionHeader, type SessionHeader } from '../../history';
import { getAgentDir } from '../../pi/agent';
import type { Host } from '../lifecycle/host';

export function currentSession(host: Host): { id: string; name?: string; file?: string } {
  const { sessionManager } = host.ctx;
  return { id: host.sessionId, name: sessionManager.getSessionName(), file: sessionManager.getSessionFile() };
}

/** Where this pi keeps the project's sessions; none under `--no-session`. */
export function projectSessionFolders(host: Host): string[] {
  return [host.ctx.sessionManager.getSessionDir()].filter(Boolean);
}

export function allSessionFolders(host: Host): string[] {
  const root = path.join(getAgentDir(), 'sessions');
  const projects = existsSync(root)
    ? readdirSync(root, { withFileTypes: true }).filter((entry) => !entry.isFile())
    : [];
  return [...new Set([...projectSessionFolders(host), ...projects.map(({ name }) => path.join(root, name))])];
}

/** Whether the project's session folder was chosen by the user, and so may hold other projects' sessions. */
export function sharesSessionFolder(host: Host): boolean {
  return path.dirname(host.ctx.sessionManager.getSessionDir()) !== path.join(getAgentDir(), 'sessions');
}

/** pi takes a missing file for an empty session, and 0.73 overwrites one that is not a session. */
export async function assertSessionFile(file: string): Promise<SessionHeader> {
  const header = await readSessionHeader(file).catch((error: unknown) => {
    const cause = errorCode(error) === 'ENOENT' ? 'no longer exists' : `cannot be read: ${messageOf(error)}`;
    throw new Error(`The session file ${tildePath(file)} ${cause}.`);
  });
  if (!header) throw new Error(`${tildePath(file)} is not a pi session.`);
  return header;
}

/** pi exits on a session that it cannot use. */
export async function assertResumable(file: string): Promise<void> {
  const header = await assertSessionFile(file);
  if (header.cwd && !existsSync(header.cwd)) {
    throw new Error(`That session's folder, ${tildePath(header.cwd)}, no longer exists.`);
  }
  try {
    accessSync(file, constants.W_OK);
  } catch {
    throw new Error(`The session file ${tildePath(file)} is read-only, so pi could not continue it.`);
  }
}
