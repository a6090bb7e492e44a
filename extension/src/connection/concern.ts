import type { Link } from '../../../pi-bridge/src/client/link';
import type { RunningPis } from '../../../pi-bridge/src/client/running-pis';
import { contains } from '../../../pi-bridge/src/storage/paths';
import { workspaceRoots } from './roots';
import type { Targeting } from './targeting';
import type { Terminals } from './terminals';

/** A window's view of the running pis. Every window is attached to all of them. */
export interface Window {
  pis: RunningPis;
  terminals: Terminals;
  targeting: Targeting;
}

export function folderOf({ pis }: Window, link: Link): string {
  return pis.all.find((pi) => pi.link === link)?.cwd ?? link.record.cwd;
}

/** The window shows news of the pis in its terminals or folders, and of its target. */
export function concerns(window: Window, link: Link): boolean {
  if (window.terminals.of(link) || window.targeting.current?.link === link) return true;
  return workspaceRoots().some((root) => contains(root, folderOf(window, link)));
}

/** The window shares itself with fewer: only with its target, and only if that runs in the workspace or around it. */
export function serves({ targeting }: Window, link: Link): boolean {
  const pi = targeting.current;
  return pi?.link === link && workspaceRoots().some((root) => contains(root, pi.cwd) || contains(pi.cwd, root));
}
