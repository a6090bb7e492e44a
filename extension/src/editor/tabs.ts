import * as vscode from 'vscode';

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** What a tab shows, whether as text, as a diff, as a notebook or in a viewer. */
export function uriOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input as { uri?: vscode.Uri; modified?: vscode.Uri } | undefined;
  return input?.uri ?? input?.modified;
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter((tab) => String(uriOf(tab)) === String(uri));
}

/** The document, if VS Code already has it in memory. */
export function loadedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => String(document.uri) === String(uri));
}

/** Showing, or behind another tab. VS Code keeps a document in memory long after its tab has closed. */
export function isOnScreen(editor: vscode.TextEditor): boolean {
  return vscode.window.visibleTextEditors.includes(editor) || tabsOf(editor.document.uri).length > 0;
}
