import type * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import { contains } from '../../../common/src/storage/paths';
import type { LastEditor } from '../editor/last-editor';
import { subjectOf } from '../editor/origin';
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

/** Whether the window may be seen by this pi: it runs in the workspace or around it, and what is in its folder goes to it. */
export function serves(window: Window, link: Link): boolean {
  const { targeting } = window;
  const folder = folderOf(window, link);
  const isChosen = [targeting.current, targeting.find({ place: folder })].some((pi) => pi?.link === link);
  return isChosen && workspaceRoots().some((root) => contains(root, folder) || contains(folder, root));
}

/** The editor that the user works in, unless its file belongs to another pi. */
export function editorFor(
  { targeting, editors }: Window & { editors: LastEditor },
  link: Link,
): vscode.TextEditor | undefined {
  const { workEditor } = editors;
  return targeting.find(subjectOf(workEditor?.document.uri))?.link === link ? workEditor : undefined;
}
