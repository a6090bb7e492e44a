import { existsSync } from 'node:fs';
import path from 'node:path';
import { matchFolders } from '../client/target';
import type { InstanceRecord } from '../protocol/record';
import { socketOwner } from '../storage/inject-socket';
import { realPath, tildePath } from '../storage/paths';

export interface Clues {
  to?: string;
  /** The value of `PI_INJECTOR_SOCKET`. */
  socket?: string;
  cwd: string;
}

export function describePi({ pid, cwd, sessionName }: InstanceRecord): string {
  return `pid ${pid} in ${tildePath(cwd)}${sessionName ? ` ("${sessionName}")` : ''}`;
}

function undecided(problem: string, pis: InstanceRecord[]): Error {
  return new Error(`${problem} Choose one with --to: ${pis.map(describePi).join('; ')}.`);
}

function inFolder(pis: InstanceRecord[], folder: string): InstanceRecord[] {
  return matchFolders(pis, { file: realPath(folder), roots: [] }).best;
}

/** Each worktree counts as a repository of its own. */
function repositoryOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder));
}

function named(pis: InstanceRecord[], to: string, cwd: string): InstanceRecord {
  const folder = path.resolve(cwd, to);
  const readings = [
    pis.filter(({ pid }) => String(pid) === to),
    pis.filter((pi) => pi.sessionName === to || pi.cwd === realPath(folder)),
    pis.filter((pi) => path.basename(pi.cwd) === to),
    // Only a folder that exists: a mistyped name would otherwise lie inside the caller's own project.
    existsSync(folder) ? inFolder(pis, folder) : [],
  ];
  const matches = (to && readings.find(({ length }) => length > 0)) || [];
  const [only] = matches;
  if (only && matches.length === 1) return only;
  throw only ? undecided(`Several pis match "${to}".`, matches) : undecided(`No pi matches "${to}".`, pis);
}

/** `lastResort` says that nothing pointed at this pi, except that it is the only one. */
export function choosePi(pis: InstanceRecord[], { to, socket, cwd }: Clues): { pi: InstanceRecord; lastResort?: true } {
  if (to === undefined && socket) {
    const owner = socketOwner(pis, socket);
    if (!owner) throw new Error(`No running pi owns PI_INJECTOR_SOCKET (${socket}).`);
    return { pi: owner };
  }
  const [first] = pis;
  if (!first) throw new Error('No pi with the Pi Palette bridge is running.');
  if (to !== undefined) return { pi: named(pis, to, cwd) };

  const here = inFolder(pis, cwd);
  if (here.length > 1) throw undecided('Several pis run in this folder.', here);
  if (here[0]) return { pi: here[0] };
  if (pis.length > 1) throw undecided('No pi runs in this folder.', pis);
  const repository = repositoryOf(realPath(cwd));
  if (repository && repository !== repositoryOf(first.cwd)) throw undecided('No pi runs in this repository.', pis);
  return { pi: first, lastResort: true };
}
