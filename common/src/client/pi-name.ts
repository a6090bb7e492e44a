import path from 'node:path';
import type { InstanceRecord } from '../protocol/record';
import { oneLine } from '../protocol/text';
import { tildePath } from '../storage/paths';
import { isHomeOrAbove } from '../storage/projects';

type Nameable = Pick<InstanceRecord, 'pid' | 'cwd' | 'sessionName'>;

/** The shortest name that tells a pi from the `others`: its folder's, then its session's or its process id. */
export function piName({ pid, cwd, sessionName }: Nameable, others: Nameable[]): string {
  const base = path.basename(cwd);
  const isShared = others.some((other) => other.cwd !== cwd && path.basename(other.cwd) === base);
  const folder = isShared || isHomeOrAbove(cwd) ? tildePath(cwd) : base;
  const twins = others.filter((other) => other.cwd === cwd);
  if (twins.length === 0) return oneLine(folder);
  const isUnique = sessionName && twins.every((twin) => twin.sessionName !== sessionName);
  return oneLine(`${folder} (${isUnique ? oneLine(sessionName, 24) : `pid ${pid}`})`);
}
