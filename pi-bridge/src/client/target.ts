import path from 'node:path';
import { contains } from '../storage/paths';

/** All paths are absolute, with symbolic links resolved. */
export interface Place {
  /** The active file, or a script's working folder. */
  file?: string;
  /** The workspace's folders. A script has none. */
  roots: string[];
}

export interface TargetClues extends Place {
  pinnedId?: string;
  /** The pi in the window's active terminal. */
  terminal?: { id: string; focused: boolean };
}

export type AskReason = 'tie' | 'no match' | 'above the workspace' | 'pinned pi gone';

/** When it must ask, `likely` holds the pis to list first. */
export type TargetChoice<Pi> = { pi: Pi } | { ask: AskReason; likely: Pi[] };

interface Located {
  id: string;
  cwd: string;
}

function deepest<Item>(items: Item[], folderOf: (item: Item) => string): Item[] {
  const depth = Math.max(...items.map((item) => folderOf(item).length));
  return items.filter((item) => folderOf(item).length === depth);
}

/** The pis that fit a place equally well, and those that only lie above its workspace. */
export function matchFolders<Pi extends Located>(
  pis: Pi[],
  { file, roots }: Place,
  flavour: path.PlatformPath = path,
): { best: Pi[]; above: Pi[] } {
  const within = (folder: string, target: string): boolean => contains(folder, target, flavour);
  const inWorkspace = (pi: Pi): boolean => roots.some((root) => within(root, pi.cwd));
  const above = pis.filter((pi) => !inWorkspace(pi) && roots.some((root) => within(pi.cwd, root)));
  const eligible = pis.filter((pi) => !above.includes(pi));

  const holdingFile = file === undefined ? [] : eligible.filter((pi) => within(pi.cwd, file));
  if (holdingFile.length > 0) return { best: deepest(holdingFile, (pi) => pi.cwd), above };

  const rootsOfFile = file === undefined ? [] : roots.filter((root) => within(root, file));
  const scope = rootsOfFile.length > 0 ? deepest(rootsOfFile, (root) => root) : roots;
  const inScope = eligible.filter((pi) => scope.some((root) => within(root, pi.cwd)));
  const atRoot = inScope.filter((pi) => scope.some((root) => within(pi.cwd, root)));
  return { best: atRoot.length > 0 ? atRoot : inScope, above };
}

/** Which pi a command is for. It never guesses: without one clear answer, the user is asked. */
export function chooseTarget<Pi extends Located>(
  pis: Pi[],
  clues: TargetClues,
  flavour: path.PlatformPath = path,
): TargetChoice<Pi> {
  const { best, above } = matchFolders(pis, clues, flavour);
  if (clues.pinnedId !== undefined) {
    const pinned = pis.find(({ id }) => id === clues.pinnedId);
    return pinned ? { pi: pinned } : { ask: 'pinned pi gone', likely: best };
  }

  const inTerminal = pis.find(({ id }) => id === clues.terminal?.id);
  if (inTerminal) {
    const fits =
      best.includes(inTerminal) || (clues.file !== undefined && contains(inTerminal.cwd, clues.file, flavour));
    if (fits || clues.terminal?.focused) return { pi: inTerminal };
  }

  const [only] = best;
  if (only) return best.length === 1 ? { pi: only } : { ask: 'tie', likely: best };
  return { ask: above.length > 0 ? 'above the workspace' : 'no match', likely: above };
}
