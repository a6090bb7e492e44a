import * as vscode from 'vscode';
import type { Attachment } from '../../../../pi-bridge/src/protocol/attachment';
import { originOf } from '../origin';
import { loadedDocument, uriOf } from '../tabs';
import { copiedBy } from './clipboard';

/** No API tells which tabs are selected, but Copy Path acts on all of them. */
async function selectedTabs(clicked: vscode.Uri): Promise<vscode.Uri[]> {
  const tabs = vscode.window.tabGroups.activeTabGroup.tabs.flatMap((tab) => uriOf(tab) ?? []);
  if (tabs.length < 2 || clicked.scheme !== 'file') return [clicked];
  const lines = (await copiedBy('copyFilePath', clicked))?.split(/\r?\n/) ?? [];
  const paths = lines.map((line) => vscode.Uri.file(line).fsPath);
  const selected = tabs.filter(({ scheme, fsPath }) => scheme === 'file' && paths.includes(fsPath));
  return selected.length > 1 ? selected : [clicked];
}

/** The Explorer passes what was clicked and all that is selected. A tab passes only itself. */
async function chosenFiles([clicked, selected]: unknown[], fallback: vscode.Uri | undefined): Promise<vscode.Uri[]> {
  if (Array.isArray(selected) && selected.length > 0) return selected as vscode.Uri[];
  if (clicked instanceof vscode.Uri) return Array.isArray(selected) ? [clicked] : selectedTabs(clicked);
  const active = uriOf(vscode.window.tabGroups.activeTabGroup.activeTab) ?? fallback;
  if (!active) throw new Error('Nothing to send: no file is open.');
  return [active];
}

/** What is on disk goes as its path. Only text that pi could not read there goes whole. */
async function attachmentFor(uri: vscode.Uri): Promise<Attachment> {
  if (uri.scheme === 'file' && !loadedDocument(uri)?.isDirty) return { path: uri.fsPath, parts: [{}] };
  const document = await vscode.workspace.openTextDocument(uri);
  return { ...originOf(document), parts: [{ text: document.getText() }] };
}

export async function clickedFiles(clicked: unknown[], fallback: vscode.Uri | undefined): Promise<Attachment[]> {
  return Promise.all((await chosenFiles(clicked, fallback)).map(attachmentFor));
}
