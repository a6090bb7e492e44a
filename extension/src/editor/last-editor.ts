import * as vscode from 'vscode';
import { PREVIEW_SCHEME } from '../quick-pick/previews';
import { filePathOf } from './origin';

/** The text editor that the user means, also while a terminal tab covers it. It reads no text. */
export class LastEditor implements vscode.Disposable {
  private last = vscode.window.activeTextEditor;
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => {
    if (editor && editor.document.uri.scheme !== PREVIEW_SCHEME) this.last = editor;
  });

  get editor(): vscode.TextEditor | undefined {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    const covered = tab?.input instanceof vscode.TabInputTerminal && !this.last?.document.isClosed;
    return vscode.window.activeTextEditor ?? (covered ? this.last : undefined);
  }

  /** The file that decides which pi a command is for. Looking at a preview does not change it. */
  get file(): string | undefined {
    const editor = this.editor?.document.uri.scheme === PREVIEW_SCHEME ? this.last : this.editor;
    const uri = editor?.document.uri ?? vscode.window.activeNotebookEditor?.notebook.uri;
    return uri && filePathOf(uri);
  }

  dispose(): void {
    this.subscription.dispose();
  }
}
