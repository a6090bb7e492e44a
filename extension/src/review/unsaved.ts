import path from 'node:path';
import * as vscode from 'vscode';
import type { Link } from '../../../pi-bridge/src/client/link';
import { fileEdited, listUnsaved } from '../../../pi-bridge/src/protocol/review';
import { realPath } from '../../../pi-bridge/src/storage/paths';
import { filePathOf } from '../editor/origin';
import { notifyError, offer } from '../quick-pick/notices';

/** By their paths with symbolic links resolved. */
function unsavedFiles(): Map<string, vscode.Uri> {
  const { textDocuments, notebookDocuments } = vscode.workspace;
  const files = new Map<string, vscode.Uri>();
  for (const { uri, isDirty } of [...textDocuments, ...notebookDocuments]) {
    const file = isDirty && filePathOf(uri);
    if (file) files.set(realPath(file), uri);
  }
  // A tab restored after a reload has no document until it is shown.
  for (const { input, isDirty } of vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)) {
    const uri = (input as { uri?: vscode.Uri } | undefined)?.uri;
    if (isDirty && uri?.scheme === 'file') files.set(realPath(uri.fsPath), uri);
  }
  return files;
}

async function warn(uri: vscode.Uri): Promise<void> {
  const message = `pi changed ${path.basename(uri.path)} on disk, and you have unsaved changes to it here.`;
  if (await offer({ message, level: 'warning' }, 'Compare'))
    await vscode.commands.executeCommand('workbench.files.action.compareWithSaved', uri);
}

/** Keeps pi's reverts away from unsaved changes, and tells the user when one of its edits was not. */
export function guardUnsaved({ channel }: Link): void {
  channel.onRequest(listUnsaved, () => [...unsavedFiles().keys()]);
  channel.onNotification(fileEdited, ({ path: file }) => {
    const uri = unsavedFiles().get(file);
    if (uri) warn(uri).catch(notifyError);
  });
}
