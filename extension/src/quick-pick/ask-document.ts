import * as vscode from 'vscode';
import type { QuestionOf } from '../../../common/src/protocol/interaction';
import { printable } from '../../../common/src/protocol/text';
import { tabsOf } from '../editor/tabs';
import { literal } from './literal';
import { notifyError } from './notices';
import type { Asking, Ending } from './question-box';
import { splitQuestion } from './question-text';
import { reportUnsent } from './unsent-text';
import { setContext } from './when-context';

type Verb = 'submit' | 'cancel' | 'read';

const COMMAND = 'piPalette.question.document';
const SUBMIT_KEY = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';

/** By the address of each document that holds an answer. */
const handlers = new Map<string, (verb: Verb) => void>();

const activeAddress = (): string => String(vscode.window.activeTextEditor?.document.uri);
const updateKey = (): void => setContext('piPalette.answerActive', handlers.has(activeAddress()));
const textOf = (document: vscode.TextDocument): string => document.getText().replaceAll('\r\n', '\n');

export function registerDocumentKeys(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.commands.registerCommand(COMMAND, (verb: Verb, address?: string) =>
      handlers.get(address ?? activeAddress())?.(verb),
    ),
    vscode.window.onDidChangeActiveTextEditor(updateKey),
  );
}

/** An untitled document closes without a question only when it is empty. */
async function discard(document: vscode.TextDocument): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.delete(document.uri, new vscode.Range(0, 0, document.lineCount, 0));
  await vscode.workspace.applyEdit(edit);
  await vscode.window.tabGroups.close(tabsOf(document.uri));
}

/** Above the text, and in the status bar for those who have turned CodeLens off. */
function showControls(
  { uri }: vscode.TextDocument,
  question: string,
  named = (text: string): string => text,
): vscode.Disposable {
  const control = (verb: Verb, title: string): vscode.Command => ({
    title,
    command: COMMAND,
    arguments: [verb, String(uri)],
  });
  const { title, rows } = splitQuestion(question);
  const buttons = [
    control('submit', `$(check) ${literal(named(`Submit to pi (${SUBMIT_KEY})`))}`),
    control('cancel', `$(close) ${literal(named('Cancel'))}`),
  ];
  const heading = control('read', literal(title) + (rows.length > 0 ? ' (read the whole question)' : ''));
  const lenses = [heading, ...buttons].map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
  const items = buttons.map((command) => {
    const item = Object.assign(vscode.window.createStatusBarItem(), {
      command,
      text: command.title,
      tooltip: literal(title),
    });
    item.show();
    return item;
  });
  const provider: vscode.CodeLensProvider = {
    provideCodeLenses: (document) => (String(document.uri) === String(uri) ? lenses : []),
  };
  return vscode.Disposable.from(...items, vscode.languages.registerCodeLensProvider({ scheme: uri.scheme }, provider));
}

/** One untitled document, which VS Code itself protects through a reload. Undefined once its tab is closed. */
async function edit(
  { title, value }: QuestionOf<'editor'>,
  { withdrawn, named, onRecall, document: lasting }: Asking,
): Promise<Ending> {
  const earlier = lasting?.earlier && tabsOf(lasting.earlier).length > 0 ? lasting.earlier : undefined;
  const { openTextDocument } = vscode.workspace;
  const document = await (earlier
    ? openTextDocument(earlier)
    : openTextDocument({ content: value, language: 'markdown' }));
  const untouched = earlier ? value : textOf(document);
  lasting?.remember(document.uri);
  const show = (): Thenable<unknown> => vscode.window.showTextDocument(document, { preview: false });
  if (!earlier) await show();

  const address = String(document.uri);
  const subscriptions = [showControls(document, title, named)];
  const ending = await new Promise<Ending>((resolve) => {
    handlers.set(address, (verb) => {
      if (verb !== 'read') resolve(verb === 'submit' ? textOf(document) : null);
      else void vscode.window.showInformationMessage('pi asks', { modal: true, detail: literal(printable(title)) });
    });
    updateKey();
    const onTabs = ({ closed }: vscode.TabChangeEvent): void => {
      if (closed.length > 0 && tabsOf(document.uri).length === 0) resolve(undefined);
    };
    subscriptions.push(vscode.window.tabGroups.onDidChangeTabs(onTabs));
    if (onRecall) subscriptions.push(onRecall(show));
    if (withdrawn.aborted) resolve(undefined);
    withdrawn.addEventListener('abort', () => resolve(undefined));
  });
  handlers.delete(address);
  updateKey();
  vscode.Disposable.from(...subscriptions).dispose();

  if (tabsOf(document.uri).length === 0 || lasting?.isLeaving()) return ending;
  if (ending === undefined && textOf(document).trim() && textOf(document) !== untouched) reportUnsent(named);
  // Before the answer goes, or the closing editor would take focus from the next question.
  else await discard(document).catch(notifyError);
  return ending;
}

/** Closing the tab of a question that can be recalled only puts it aside. */
export async function askInDocument(question: QuestionOf<'editor'>, asking: Asking): Promise<Ending> {
  const { withdrawn, onRecall } = asking;
  const ending = await edit(question, asking);
  if (ending !== undefined || !onRecall || withdrawn.aborted) return ending;
  let recalls: vscode.Disposable | undefined;
  const recalled = await new Promise<boolean>((resolve) => {
    recalls = onRecall(() => resolve(true));
    withdrawn.addEventListener('abort', () => resolve(false));
  });
  recalls?.dispose();
  return recalled
    ? askInDocument(question, { ...asking, document: asking.document && { ...asking.document, earlier: undefined } })
    : undefined;
}
