import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** Under the home folder whatever `PI_CODING_AGENT_DIR` says, because an editor often cannot see that variable. */
export function piHome(...segments: string[]): string {
  return path.join(homedir(), '.pi', ...segments);
}

export function paletteDir(...segments: string[]): string {
  return piHome('palette', ...segments);
}

/** Resolves symbolic links in as much of the path as exists. */
export function realPath(target: string): string {
  try {
    return realpathSync.native(target);
  } catch {
    const parent = path.dirname(target);
    return parent === target ? target : path.join(realPath(parent), path.basename(target));
  }
}

/** Whether `target` is `folder` or lies under it. Case matters only where the path flavour says so. */
export function contains(folder: string, target: string, flavour: path.PlatformPath = path): boolean {
  const relative = flavour.relative(folder, target);
  return relative.split(flavour.sep)[0] !== '..' && !flavour.isAbsolute(relative);
}

/** The path as a shell prompt would show it. */
export function tildePath(target: string): string {
  return contains(homedir(), target) ? path.join('~', path.relative(homedir(), target)) : target;
}

/** With forward slashes on every system. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, '/');
}

/** Like `relativePath`, when either may be reached through a link. A file that is itself a link keeps its name. */
export function pathFrom(folder: string, file: string): string {
  const base = realPath(folder);
  if (realPath(file) === base) return '.';
  return relativePath(base, path.join(realPath(path.dirname(file)), path.basename(file)));
}
