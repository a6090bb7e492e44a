import * as vscode from 'vscode';
import { notify } from './notices';

const KEY = 'unsentInput';

let storage: vscode.Memento | undefined;

export function reportUnsent(named = (text: string): string => text): void {
  notify(named('The question closed. Your unsent text is in a new editor.'), 'warning');
}

export async function rescue(content: string, named?: (text: string) => string): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ content, language: 'markdown' });
  await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false });
  reportUnsent(named);
}

/** VS Code keeps nothing of an input box through a reload of the window, so we note its text as it changes. */
export function noteUnsent(text: string | undefined): void {
  void storage?.update(KEY, text);
}

/** Call as the extension starts. */
export async function rescueFromLastWindow(workspaceState: vscode.Memento): Promise<void> {
  storage = workspaceState;
  const text = storage.get<string>(KEY);
  if (!text?.trim()) return;
  await rescue(text);
  noteUnsent(undefined);
}
