import * as vscode from 'vscode';
import { allTabs, loadedDocument, uriOf } from './tabs';

/** It reads no text. A tab restored after a reload has no document until it is shown, and a document may have no tab. */
export function unsavedFiles(): vscode.Uri[] {
  const { textDocuments, notebookDocuments } = vscode.workspace;
  const tabs = allTabs().map((tab) => ({ uri: uriOf(tab), isDirty: tab.isDirty }));
  const uris = [...textDocuments, ...notebookDocuments, ...tabs].flatMap(({ uri, isDirty }) =>
    isDirty && uri?.scheme === 'file' ? uri : [],
  );
  return [...new Map(uris.map((uri) => [uri.fsPath, uri])).values()];
}

export async function saveFile(uri: vscode.Uri): Promise<void> {
  const document = loadedDocument(uri);
  const saved = await (document ? !document.isDirty || document.save() : vscode.workspace.save(uri));
  if (!saved) throw new Error(`VS Code could not save ${vscode.workspace.asRelativePath(uri)}.`);
}
