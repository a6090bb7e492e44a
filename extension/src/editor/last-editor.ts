import * as vscode from 'vscode';
import { filePathOf } from './origin';
import { comesFromPi } from './schemes';
import { isOnScreen } from './tabs';

/** The text editor that the user means, also while a terminal tab covers it. It reads no text. */
export class LastEditor implements vscode.Disposable {
  private last: vscode.TextEditor | undefined;
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.note(editor));

  constructor() {
    this.note(vscode.window.activeTextEditor);
  }

  get editor(): vscode.TextEditor | undefined {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    const covered = tab?.input instanceof vscode.TabInputTerminal && this.last && isOnScreen(this.last);
    return vscode.window.activeTextEditor ?? (covered ? this.last : undefined);
  }

  /** Like `editor`, but a preview or a prompt stands for the editor that the user came to it from. */
  get workEditor(): vscode.TextEditor | undefined {
    const { editor } = this;
    if (!editor || !comesFromPi(editor.document.uri)) return editor;
    return this.last && isOnScreen(this.last) ? this.last : undefined;
  }

  /** The file that the user is working in. */
  get file(): string | undefined {
    const uri = this.workEditor?.document.uri ?? vscode.window.activeNotebookEditor?.notebook.uri;
    return uri && filePathOf(uri);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private note(editor: vscode.TextEditor | undefined): void {
    if (editor && !comesFromPi(editor.document.uri)) this.last = editor;
  }
}
