import * as vscode from 'vscode';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { originOf } from '../origin';
import { loadedDocument, uriOf } from '../tabs';
import { copiedBy } from './clipboard';

/** No API tells which tabs are selected, but Copy Path acts on all of them. */
async function selectedTabs(clicked: vscode.Uri): Promise<vscode.Uri[]> {
  const tabs = vscode.window.tabGroups.activeTabGroup.tabs.flatMap((tab) => uriOf(tab) ?? []);
  if (tabs.length < 2 || clicked.scheme !== 'file') return [clicked];
  const lines = (await copiedBy(() => vscode.commands.executeCommand('copyFilePath', clicked)))?.split(/\r?\n/) ?? [];
  const paths = lines.map((line) => vscode.Uri.file(line).fsPath);
  const selected = tabs.filter(({ scheme, fsPath }) => scheme === 'file' && paths.includes(fsPath));
  return selected.length > 1 ? selected : [clicked];
}

/** The Explorer passes what was clicked and all that is selected. A tab passes only itself. */
export async function chosenFiles(
  [clicked, selected]: unknown[],
  fallback: vscode.Uri | undefined,
): Promise<vscode.Uri[]> {
  if (Array.isArray(selected) && selected.length > 0) return selected as vscode.Uri[];
  if (clicked instanceof vscode.Uri) return Array.isArray(selected) ? [clicked] : selectedTabs(clicked);
  const active = uriOf(vscode.window.tabGroups.activeTabGroup.activeTab) ?? fallback;
  if (!active) throw new Error('Nothing to send: no file is open.');
  return [active];
}

/** What is on disk goes as its path. Only text that pi could not read there goes whole. */
export async function attachmentFor(uri: vscode.Uri): Promise<Attachment> {
  if (vscode.workspace.notebookDocuments.some((notebook) => notebook.isDirty && String(notebook.uri) === String(uri))) {
    return { path: uri.fsPath, source: 'the notebook had unsaved changes in the editor', parts: [{}] };
  }
  if (uri.scheme === 'file' && !loadedDocument(uri)?.isDirty) return { path: uri.fsPath, parts: [{}] };
  const document = await vscode.workspace.openTextDocument(uri);
  return { ...originOf(document), parts: [{ text: document.getText() }] };
}
