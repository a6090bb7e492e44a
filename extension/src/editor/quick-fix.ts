import * as vscode from 'vscode';
import { editorCommands } from '../../../common/src/protocol/catalog/editor';

export const FIX_COMMAND = `piPalette.${editorCommands.fixProblem.id}`;

export function registerQuickFix(): vscode.Disposable {
  const { title } = editorCommands.fixProblem;
  const kind = vscode.CodeActionKind.QuickFix;
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, _range, { diagnostics }) {
      if (diagnostics.length === 0) return [];
      const action = new vscode.CodeAction(title, kind);
      action.diagnostics = [...diagnostics];
      action.command = { title, command: FIX_COMMAND, arguments: [document.uri, diagnostics] };
      return [action];
    },
  };
  return vscode.languages.registerCodeActionsProvider('*', provider, { providedCodeActionKinds: [kind] });
}
