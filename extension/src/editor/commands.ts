import * as vscode from 'vscode';
import type { Attachment } from '../../../pi-bridge/src/protocol/attachment';
import { attach } from '../../../pi-bridge/src/protocol/catalog/core';
import type { editorCommands } from '../../../pi-bridge/src/protocol/catalog/editor';
import type { Services } from '../services';

type Handler = (args: object, clicked: unknown[]) => Promise<unknown>;
type Gather = (clicked: unknown[]) => Promise<Attachment | Attachment[]>;

/** VS Code tells a command's exit code only as it ends. That number is all that is kept of a terminal. */
const exitCodes = new WeakMap<vscode.Terminal, number | undefined>();

export function noteExitCodes(): vscode.Disposable {
  return vscode.window.onDidEndTerminalShellExecution(({ terminal, exitCode }) => exitCodes.set(terminal, exitCode));
}

export function editorHandlers(services: Services): Record<keyof typeof editorCommands, Handler | 'bridge'> {
  const { editors, presenter, forward } = services;
  const sending =
    (gather: Gather, fixed: object = {}): Handler =>
    async (args, clicked) => {
      const attachments = [await gather(clicked)].flat();
      return forward(attach.id, { ...args, ...fixed, attachments }, attachments[0]?.path);
    };
  const problemToFix: Gather = async ([uri, diagnostics]) => {
    const { problemsIn, problemsAtCursor } = await import('./send/problems');
    if (!(uri instanceof vscode.Uri) || !Array.isArray(diagnostics)) return problemsAtCursor(editors.editor);
    return problemsIn(await vscode.workspace.openTextDocument(uri), diagnostics as vscode.Diagnostic[]);
  };

  return {
    sendProblems: sending(async () => {
      const { problemsIn, workspaceProblems } = await import('./send/problems');
      const document = editors.workEditor?.document;
      return document ? problemsIn(document) : workspaceProblems();
    }),
    sendWorkspaceProblems: sending(async () => (await import('./send/problems')).workspaceProblems()),
    fixProblem: sending(problemToFix, { prompt: 'Fix this problem:', submit: true }),
    sendFiles: sending(async (clicked) =>
      (await import('./send/files')).clickedFiles(clicked, editors.editor?.document.uri),
    ),
    sendTerminalSelection: sending(async () => (await import('./send/terminal')).terminalSelection()),
    sendLastCommand: sending(async () => {
      const { activeTerminal, lastCommand } = await import('./send/terminal');
      return lastCommand(exitCodes.get(activeTerminal()));
    }),
    sendChange: sending(async (clicked) => (await import('./send/changes')).clickedChanges(clicked, editors.file)),
    sendPrompt: (_args, [uri]) => presenter.documents.send(uri instanceof vscode.Uri ? uri : undefined),
    compose: 'bridge',
    lastAnswer: 'bridge',
    codeBlocks: 'bridge',
  };
}
