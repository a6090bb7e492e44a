import * as vscode from 'vscode';

/** Replaces the editor's selections with `text`, bringing the editor back if a preview covers it. */
export async function insertAtCursor(target: vscode.TextEditor | undefined, text: string): Promise<void> {
  if (!target) throw new Error('No text editor is open to insert into. Open one, or use Copy.');
  const { document, selections, viewColumn } = target;
  const editor = await vscode.window.showTextDocument(document.uri, { viewColumn, preview: false });
  const inserted = await editor.edit((edit) => {
    for (const selection of selections) edit.replace(selection, text);
  });
  if (!inserted) throw new Error('That editor did not take the text. It may be read-only.');
}
