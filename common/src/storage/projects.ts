// Which folders belong together. All paths are absolute, with symbolic links resolved.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { contains, realPath } from './paths';

function isRepository(folder: string): boolean {
  return existsSync(path.join(folder, '.git'));
}

/** A submodule's `.git` is a file too, but it points into `modules`. */
function isWorktree(folder: string): boolean {
  try {
    const marker = path.join(folder, '.git');
    return statSync(marker).isFile() && /[/\\]worktrees[/\\][^/\\]+$/.test(readFileSync(marker, 'utf8').trim());
  } catch {
    return false;
  }
}

/** The path itself, then each folder above it. */
export function pathsUpFrom(place: string, flavour: path.PlatformPath = path): string[] {
  const parent = flavour.dirname(place);
  return parent === place ? [place] : [place, ...pathsUpFrom(parent, flavour)];
}

export function repositoryOf(place: string): string | undefined {
  return pathsUpFrom(place).find(isRepository);
}

export function isHomeOrAbove(folder: string): boolean {
  return contains(folder, realPath(homedir()));
}

/** Whether a pi in `folder` works on `place`. A worktree is a project of its own, and the home folder holds no repository. */
export function holds(folder: string, place: string, flavour: path.PlatformPath = path): boolean {
  if (!contains(folder, place, flavour)) return false;
  const between = pathsUpFrom(place, flavour).filter((step) => !contains(step, folder, flavour));
  return !between.some(isHomeOrAbove(folder) ? isRepository : isWorktree);
}

export function isSameProject(a: string, b: string): boolean {
  const covers = (outer: string, inner: string): boolean => !isHomeOrAbove(outer) && holds(outer, inner);
  return a === b || covers(a, b) || covers(b, a);
}
