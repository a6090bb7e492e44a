import path from 'node:path';
import { realPath } from './paths';

/** The way from `folder` to `file`, with forward slashes. Either may be reached through a link. */
export function pathFrom(folder: string, file: string): string {
  const base = realPath(folder);
  if (realPath(file) === base) return '.';
  // A file that is itself a link keeps its own name.
  const real = path.join(realPath(path.dirname(file)), path.basename(file));
  return path.relative(base, real).replaceAll(path.sep, '/');
}
