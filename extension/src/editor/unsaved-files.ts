import * as vscode from 'vscode';
import { allTabs, loadedDocument, uriOf } from './tabs';

/** Notebooks included. It reads no text. */
export function unsavedFiles(): string[] {
  const uris = allTabs().flatMap((tab) => (tab.isDirty ? (uriOf(tab) ?? []) : []));
  return [...new Set(uris.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => fsPath))];
}

export async function saveFile(uri: vscode.Uri): Promise<void> {
  const document = loadedDocument(uri);
  const saved = await (document ? !document.isDirty || document.save() : vscode.workspace.save(uri));
  if (!saved) throw new Error(`VS Code could not save ${vscode.workspace.asRelativePath(uri)}.`);
}
