import * as vscode from 'vscode';
import { filePathOf } from './origin';
import { comesFromPi } from './schemes';

/** The text editor that the user means, also while a terminal tab covers it. It reads no text. */
export class LastEditor implements vscode.Disposable {
  private last: vscode.TextEditor | undefined;
  private readonly subscription = vscode.window.onDidChangeActiveTextEditor((editor) => this.note(editor));

  constructor() {
    this.note(vscode.window.activeTextEditor);
  }

  get editor(): vscode.TextEditor | undefined {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    const covered = tab?.input instanceof vscode.TabInputTerminal && !this.last?.document.isClosed;
    return vscode.window.activeTextEditor ?? (covered ? this.last : undefined);
  }

  /** Like `editor`, but a preview or a prompt stands for the editor that the user came to it from. */
  get workEditor(): vscode.TextEditor | undefined {
    const { editor } = this;
    return editor && comesFromPi(editor.document.uri) ? this.last : editor;
  }

  /** The file that decides which pi a command is for. */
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
