import { statSync } from 'node:fs';
import type { InstanceRecord } from '../protocol/record';
import { oneLine } from '../protocol/text';
import { describePi } from './instances';
import { isSameProject } from './projects';

/** The socket's existing clients read 1,024 bytes at most. */
const MAX_LIST_BYTES = 600;

/** The device and inode at a path; undefined when nothing is there. */
export function fileIdentity(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${String(dev)}:${String(ino)}`;
  } catch {
    return undefined;
  }
}

/** The pi that serves the socket now at that path, however the path is spelled. */
export function socketOwner(records: InstanceRecord[], file: string): InstanceRecord | undefined {
  const identity = fileIdentity(file);
  return identity === undefined ? undefined : records.find(({ injectSocket }) => injectSocket?.file === identity);
}

type Located = Pick<InstanceRecord, 'pid' | 'cwd' | 'injectSocket'>;

function listed(pis: Located[]): string {
  const names = pis.map(({ pid, cwd }) => oneLine(describePi({ pid, cwd })));
  while (Buffer.byteLength(JSON.stringify(names)) > MAX_LIST_BYTES) names.pop();
  return [...names, ...(names.length < pis.length ? [`${pis.length - names.length} more`] : [])].join('; ');
}

/** A request on the default socket names no pi, so it is taken only while it can mean just one project. Says why not. */
export function socketAmbiguity(owner: Located, others: Located[]): string | undefined {
  const { takenIn, wasGiven } = owner.injectSocket ?? {};
  if (takenIn === undefined) return undefined;
  const hasMoved = !isSameProject(owner.cwd, takenIn);
  if (!hasMoved && (wasGiven || others.every(({ cwd }) => isSameProject(owner.cwd, cwd)))) return undefined;
  const cause = hasMoved ? 'The pi that has this socket has moved to another project' : 'pis run in several projects';
  const ways = 'Type /inject-restart in the one you mean, give each its own PI_INJECTOR_SOCKET, or use pi-inject --to.';
  return `${cause}, so nothing was done. Running: ${listed([owner, ...others])}. ${ways}`;
}
