import * as v from 'valibot';
import { readJson, writeJson } from '../../../../common/src/storage/json-file';
import { paletteDir } from '../../../../common/src/storage/paths';

const REMEMBERED = 50;
const RecentFile = v.object({ names: v.array(v.string()) });

const file = (): string => paletteDir('recent-commands.json');

/** The order is a convenience: a file that cannot be read or written never stands in a command's way. */
function recentNames(): string[] {
  try {
    return readJson(file(), RecentFile)?.names ?? [];
  } catch {
    return [];
  }
}

export function noteUse(name: string): void {
  const names = [name, ...recentNames().filter((other) => other !== name)].slice(0, REMEMBERED);
  try {
    writeJson(file(), { names }, { durable: false });
  } catch {
    // The list keeps its old order.
  }
}

/** The last used first, then the rest by name. */
export function recentFirst<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  const recent = recentNames().reverse();
  return entries.toSorted((a, b) => recent.indexOf(b.name) - recent.indexOf(a.name) || a.name.localeCompare(b.name));
}
