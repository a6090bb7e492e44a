import type { InstanceRecord } from '../../protocol/record';
import { oneLine } from '../../protocol/text';
import { describePi, otherPis } from '../../storage/instances';
import { isSameProject } from '../../storage/projects';

/** Existing clients read 1,024 bytes at most. */
const MAX_LIST_BYTES = 600;
const WAYS_TO_CHOOSE =
  'Type /inject-restart in the one you mean, give each its own PI_INJECTOR_SOCKET, or use pi-inject --to.';

type Described = Pick<InstanceRecord, 'pid' | 'cwd'>;

function listed(pis: Described[]): string {
  const names = pis.map(({ pid, cwd }) => oneLine(describePi({ pid, cwd })));
  while (Buffer.byteLength(JSON.stringify(names)) > MAX_LIST_BYTES) names.pop();
  return [...names, ...(names.length < pis.length ? [`${pis.length - names.length} more`] : [])].join('; ');
}

/**
 * A request on the default socket names no pi, so it is taken only while it can mean just one project.
 * `boundIn` is the folder that this pi was in when it took the socket. Undefined when there is no doubt.
 */
export function ambiguity(cwd: string, boundIn: string, wasGiven: boolean): string | undefined {
  const hasMoved = !isSameProject(cwd, boundIn);
  if (wasGiven && !hasMoved) return undefined;
  const others = otherPis();
  if (!hasMoved && others.every((other) => isSameProject(cwd, other.cwd))) return undefined;
  const cause = hasMoved ? 'The pi that has this socket has moved to another project' : 'pis run in several projects';
  return `${cause}, so nothing was done. Running: ${listed([{ pid: process.pid, cwd }, ...others])}. ${WAYS_TO_CHOOSE}`;
}
