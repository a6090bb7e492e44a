import { rmSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { readText, writeText } from '../../../common/src/storage/text-file';
import { notify } from './notices';

/** A file, because the workspace's own storage is written only every few seconds. */
let file: string | undefined;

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
  try {
    if (file && text) writeText(file, text, { durable: false });
    else if (file) rmSync(file, { force: true });
  } catch {
    // The text is still in its box.
  }
}

/** Call as the extension starts. */
export async function rescueFromLastWindow({ storageUri, globalStorageUri }: vscode.ExtensionContext): Promise<void> {
  file = path.join((storageUri ?? globalStorageUri).fsPath, 'unsent-input.txt');
  const text = readText(file);
  if (!text?.trim()) return;
  await rescue(text);
  noteUnsent(undefined);
}
