import { statSync } from 'node:fs';
import path from 'node:path';
import { contains } from '../storage/paths';
import { holds, isHomeOrAbove, pathsUpFrom } from '../storage/projects';

// The one rule for which pi gets what. All paths are absolute, with symbolic links resolved.

interface Located {
  id: string;
  cwd: string;
  isSuspended?: boolean;
}

/** What a command is about. */
export interface Subject {
  /** The file or folder. */
  place?: string;
  /** The pi that it came from, as a run's diff does. */
  piId?: string;
  /** The command sends nothing from `place`, which is only the file that the user looks at. */
  isOnlyInView?: boolean;
}

export interface TargetClues extends Subject {
  /** The workspace's folders. */
  roots: string[];
  pinnedId?: string;
  /** The pis in this window's terminals, the last used first. */
  lastUsedIds?: string[];
}

export type AskReason = 'tie' | 'no match' | 'pinned pi gone';

/** `likely` holds the pis to list first. `folder` is what the answer is for. */
export interface TargetQuestion<Pi> {
  ask: AskReason;
  likely: Pi[];
  folder?: string;
}

export type TargetChoice<Pi> = { pi: Pi } | TargetQuestion<Pi>;

/** The pis whose folder is the deepest that holds the place. A suspended one gives way only to another in its own folder. */
export function holdersOf<Pi extends Located>(pis: Pi[], place: string, flavour: path.PlatformPath = path): Pi[] {
  const holding = pis.filter(({ cwd }) => holds(cwd, place, flavour));
  const depth = Math.max(...holding.map(({ cwd }) => cwd.length));
  const deepest = holding.filter(({ cwd }) => cwd.length === depth);
  const running = deepest.filter(({ isSuspended }) => !isSuspended);
  return running.length > 0 ? running : deepest.slice(0, 1);
}

/** The largest folder around the place that is of one project and has no pi in it. One answer serves for all of it. */
function folderToAskAbout(pis: Located[], place: string, root: string, flavour: path.PlatformPath): string {
  const around = pathsUpFrom(place, flavour).filter(
    (step) => contains(root, step, flavour) && holds(step, place, flavour),
  );
  const largest = around.findLast((step) => !pis.some(({ cwd }) => contains(step, cwd, flavour))) ?? place;
  const isFolder = largest !== place || statSync(place, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? largest : flavour.dirname(place);
}

/** It never guesses: without one clear answer, the user is asked. */
export function chooseTarget<Pi extends Located>(
  pis: Pi[],
  { place, piId, isOnlyInView, roots, pinnedId, lastUsedIds = [] }: TargetClues,
  flavour: path.PlatformPath = path,
): TargetChoice<Pi> {
  const running = pis.filter(({ isSuspended }) => !isSuspended);
  const within = (folders: string[], { cwd }: Pi): boolean => folders.some((folder) => contains(folder, cwd, flavour));
  // A workspace is a project even without a repository, so a pi in the home folder does not hold it.
  const eligible = pis.filter((pi) => !isHomeOrAbove(pi.cwd) || within(roots, pi));
  const holders = place === undefined ? [] : holdersOf(eligible, place, flavour);
  const lastUsedOf = (some: Pi[]): Pi | undefined => lastUsedIds.flatMap((id) => some.filter((pi) => pi.id === id))[0];
  const oneOf = (likely: Pi[]): TargetChoice<Pi> => {
    const pi = likely.length === 1 ? likely[0] : lastUsedOf(likely);
    return pi ? { pi } : { ask: 'tie', likely };
  };

  const named = pis.find(({ id }) => id === (pinnedId ?? piId));
  if (named) return { pi: named };
  if (pinnedId !== undefined) return { ask: 'pinned pi gone', likely: holders };
  if (holders.length > 0) return oneOf(holders);

  const root =
    place && pathsUpFrom(place, flavour).find((step) => roots.some((it) => flavour.relative(it, step) === ''));
  if (root) {
    const nearby = running.filter((pi) => within([root], pi));
    if (isOnlyInView && nearby.length > 0 && holds(root, place, flavour)) return oneOf(nearby);
    return { ask: 'no match', likely: nearby, folder: folderToAskAbout(running, place, root, flavour) };
  }

  const lastUsed = lastUsedOf(running);
  if (lastUsed) return { pi: lastUsed };
  const atTop = [...new Set(roots.flatMap((folder) => holdersOf(eligible, folder, flavour)))];
  const ofWorkspace = atTop.length > 0 ? atTop : running.filter((pi) => within(roots, pi));
  return ofWorkspace.length > 0 ? oneOf(ofWorkspace) : { ask: 'no match', likely: [], folder: roots[0] };
}
