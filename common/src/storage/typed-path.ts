import { homedir } from 'node:os';
import path from 'node:path';

/** The absolute form of a path that no shell has seen: it may be quoted, or start with `~`. */
export function resolveTyped(typed: string, base: string): string {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  return path.resolve(
    base,
    unquoted.replace(/^~(?=$|[/\\])/, () => homedir()),
  );
}
