import * as vscode from 'vscode';
import type { Attachment } from '../../../../common/src/protocol/attachment';
import { plural } from '../../../../common/src/protocol/text';
import { notify } from '../../quick-pick/notices';
import { filePathOf, originOf } from '../origin';
import { describeProblem, type FileProblems, listedProblems } from '../problems';

const MAX_PROBLEMS = 200;
const MAX_CODE_LENGTH = 300;

function withCode(diagnostic: vscode.Diagnostic, document: vscode.TextDocument | undefined): string {
  const { line, character } = diagnostic.range.start;
  if (!document || line >= document.lineCount) return describeProblem(diagnostic);
  const { text } = document.lineAt(line);
  const from = text.length > MAX_CODE_LENGTH ? Math.max(0, character - MAX_CODE_LENGTH / 2) : 0;
  return `${describeProblem(diagnostic)}\n${line + 1} | ${from > 0 ? '…' : ''}${text.slice(from, from + MAX_CODE_LENGTH)}${from + MAX_CODE_LENGTH < text.length ? '…' : ''}`;
}

async function partsFor(files: FileProblems[]): Promise<Attachment['parts']> {
  const parts: Attachment['parts'] = [];
  let room = MAX_PROBLEMS;
  for (const [uri, diagnostics] of files) {
    if (room > 0) {
      // A problem can outlive its file.
      const document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
      const text = diagnostics.slice(0, room).map((diagnostic) => withCode(diagnostic, document));
      parts.push({ path: filePathOf(uri), text: text.join('\n') });
    }
    room -= diagnostics.length;
  }
  if (room >= 0) return parts;
  notify(`Only the first ${MAX_PROBLEMS} problems are sent; ${-room} are left out.`, 'warning');
  return [...parts, { text: `${plural(-room, 'more problem')} left out.` }];
}

/** Without `diagnostics`, all that the document has. */
export async function problemsIn(
  document: vscode.TextDocument,
  diagnostics = listedProblems(document.uri)[0]?.[1] ?? [],
): Promise<Attachment> {
  if (diagnostics.length === 0) {
    throw new Error(`Nothing to send: ${vscode.workspace.asRelativePath(document.uri)} has no problems.`);
  }
  const origin = originOf(document);
  const source = ['problems that VS Code reports', origin.source].filter(Boolean).join('; ');
  return { ...origin, kind: 'problems', source, parts: await partsFor([[document.uri, diagnostics]]) };
}

export function filesWithProblems(): FileProblems[] {
  const files = listedProblems().filter(([uri]) => filePathOf(uri) !== undefined);
  if (files.length === 0) throw new Error('Nothing to send: the workspace has no problems.');
  return files;
}

export async function problemsOfFiles(files: FileProblems[]): Promise<Attachment> {
  return { name: 'workspace', kind: 'problems', source: 'problems that VS Code reports', parts: await partsFor(files) };
}

export function problemsAtCursor(editor: vscode.TextEditor | undefined): Promise<Attachment> {
  const line = editor?.selection.active.line ?? -1;
  const diagnostics = editor ? vscode.languages.getDiagnostics(editor.document.uri) : [];
  const here = diagnostics.filter(({ range }) => range.start.line <= line && line <= range.end.line);
  if (!editor || here.length === 0) throw new Error("Nothing to fix: there is no problem on the cursor's line.");
  return problemsIn(editor.document, here);
}
