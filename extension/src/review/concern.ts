import * as vscode from 'vscode';
import type { Link } from '../../../pi-bridge/src/client/link';
import { contains, realPath } from '../../../pi-bridge/src/storage/paths';
import type { Services } from '../services';

export type Window = Pick<Services, 'pis' | 'terminals' | 'targeting' | 'presenter' | 'forward'>;

export function folderOf({ pis }: Window, link: Link): string {
  return pis.all.find((pi) => pi.link === link)?.cwd ?? link.record.cwd;
}

/** Every window is attached to every pi. This one cares about those in its terminals or folders, and its target. */
export function concerns(window: Window, link: Link): boolean {
  if (window.terminals.of(link) || window.targeting.current?.link === link) return true;
  const cwd = folderOf(window, link);
  return (vscode.workspace.workspaceFolders ?? []).some(({ uri }) => contains(realPath(uri.fsPath), cwd));
}
