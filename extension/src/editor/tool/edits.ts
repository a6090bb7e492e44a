import * as vscode from 'vscode';
import { toolWrites } from '../../../../common/src/protocol/editor-window';
import { messageOf } from '../../../../common/src/protocol/errors';
import { FIX_COMMAND } from '../quick-fix';
import { loadedDocument } from '../tabs';
import { saveFile } from '../unsaved-files';
import { type Call, inWorkspace, isShareable } from './call';

/** pi reads the disk, so edits are saved. A file that the user has left unsaved is edited but stays unsaved. */
async function apply(call: Call, edit: vscode.WorkspaceEdit | undefined): Promise<string[]> {
  const uris = edit?.entries().flatMap(([uri, edits]) => (edits.length > 0 ? uri : [])) ?? [];
  if (!edit || uris.length === 0) return ['Nothing changed.'];
  const barred = uris.find((uri) => !isShareable(uri) || !inWorkspace(uri.fsPath));
  if (barred) throw new Error(`Not done: it would change ${call.name(barred)}, which this tool leaves alone.`);
  await call.channel.request(toolWrites, { files: uris.map(({ fsPath }) => fsPath), stage: 'before' });
  const unsaved = uris.filter((uri) => loadedDocument(uri)?.isDirty);
  call.cancelled.throwIfAborted();
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('VS Code could not apply the edit.');
  const report: string[] = [];
  for (const uri of uris) {
    const problem = unsaved.includes(uri)
      ? "it has the user's unsaved changes"
      : await saveFile(uri).then(() => undefined, messageOf);
    if (!problem) await call.channel.request(toolWrites, { files: [uri.fsPath], stage: 'after' });
    report.push(`Changed ${call.name(uri)}${problem ? `, not saved: ${problem}` : ''}`);
  }
  return report;
}

export async function rename(call: Call): Promise<string[]> {
  const command = 'vscode.executeDocumentRenameProvider';
  return apply(call, await call.atSymbol<vscode.WorkspaceEdit | undefined>(command, call.needs('to')));
}

export async function format(call: Call): Promise<string[]> {
  const document = await call.document();
  const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  const settings = vscode.workspace.getConfiguration('editor', document);
  const { tabSize = settings.get('tabSize'), insertSpaces = settings.get('insertSpaces') } = shown?.options ?? {};
  const edits = await vscode.commands.executeCommand<vscode.TextEdit[] | undefined>(
    'vscode.executeFormatDocumentProvider',
    document.uri,
    { tabSize, insertSpaces },
  );
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, edits ?? []);
  return apply(call, edit);
}

export async function actions(call: Call): Promise<string[]> {
  const document = await call.document();
  const range = call.range(document);
  const find = (resolved: number): Thenable<vscode.CodeAction[]> =>
    vscode.commands.executeCommand('vscode.executeCodeActionProvider', document.uri, range, undefined, resolved);
  const offered = await find(0);
  const titles = offered.filter(({ command }) => command?.command !== FIX_COMMAND).map(({ title }) => title);
  const { to: title } = call.args;
  if (!title) return titles;
  if (!titles.includes(title)) throw new Error(`No action is titled "${title}". There are: ${titles.join('; ')}`);
  // Most actions work out their edit only when asked to.
  const resolved = await find(offered.findIndex((action) => action.title === title) + 1);
  const edit = resolved.find((action) => action.title === title)?.edit;
  if (!edit) throw new Error('That action runs a command in VS Code, which only the user can do.');
  return apply(call, edit);
}

export async function save(call: Call): Promise<string[]> {
  const { uri, isDirty } = await call.document();
  call.cancelled.throwIfAborted();
  await saveFile(uri);
  return [isDirty ? `Saved ${call.name(uri)}` : 'It had no unsaved changes.'];
}

/** Never in place of the editor that has focus: the user's next keys would land in the new file. */
export async function open(call: Call): Promise<string[]> {
  const document = await call.document();
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  if (activeTextEditor?.document === document) return [`${call.name(document.uri)} is the active file already.`];
  const start = call.args.line === undefined ? undefined : call.range(document).start;
  const viewColumn =
    visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ??
    (tabGroups.activeTabGroup.activeTab ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  const selection = start && new vscode.Range(start, start);
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: true, preview: false });
  return [`Opened ${call.name(document.uri)}`];
}
