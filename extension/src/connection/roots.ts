import * as vscode from 'vscode';
import { realPath } from '../../../common/src/storage/paths';

/** The workspace's folders, with symbolic links resolved as in a pi's own folder. */
export function workspaceRoots(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => realPath(uri.fsPath));
}
