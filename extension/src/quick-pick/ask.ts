import * as vscode from 'vscode';
import type { Answer, Question, QuestionOf } from '../../../pi-bridge/src/protocol/interaction';
import { oneLine, printable } from '../../../pi-bridge/src/protocol/text';
import { literal } from './literal';
import { notify } from './notices';

let openQuestions = 0;

/** A question takes the place of an open picker, which must not mistake that for the user's Esc. */
export function isAsking(): boolean {
  return openQuestions > 0;
}

/** Shows one of the bridge's questions natively. It closes when `withdrawn` aborts. */
export async function ask(question: Question, withdrawn: AbortSignal): Promise<Answer> {
  openQuestions++;
  try {
    if (question.kind === 'select') return await select(question, withdrawn);
    return await (question.kind === 'confirm' ? confirm(question) : input(question, withdrawn));
  } finally {
    openQuestions--;
  }
}

function answerOf(
  box: vscode.QuickInput & { onDidAccept: vscode.Event<void> },
  read: () => string | undefined,
  withdrawn: AbortSignal,
): Promise<Answer> {
  return new Promise<Answer>((resolve) => {
    box.onDidAccept(() => {
      const answer = read();
      if (answer !== undefined) resolve(answer);
    });
    box.onDidHide(() => resolve(null));
    withdrawn.addEventListener('abort', () => resolve(null));
    box.show();
  }).finally(() => box.dispose());
}

function select({ title, choices }: QuestionOf<'select'>, withdrawn: AbortSignal): Promise<Answer> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { id: string }>();
  picker.title = oneLine(title);
  picker.matchOnDescription = true;
  picker.items = choices.map(({ id, label, description }) => ({
    id,
    label: literal(oneLine(label)),
    description: description && literal(oneLine(description)),
  }));
  return answerOf(picker, () => picker.selectedItems[0]?.id, withdrawn);
}

async function confirm({ title, detail, confirmLabel }: QuestionOf<'confirm'>): Promise<Answer> {
  const options = { modal: true, detail: literal(printable(detail)) };
  return (await vscode.window.showWarningMessage(literal(printable(title)), options, confirmLabel)) ?? null;
}

async function input(question: QuestionOf<'input' | 'editor'>, withdrawn: AbortSignal): Promise<Answer> {
  const box = vscode.window.createInputBox();
  box.title = oneLine(question.title);
  box.value = question.value ?? '';
  box.valueSelection = [box.value.length, box.value.length];
  box.ignoreFocusOut = true;
  if (question.kind === 'input') {
    box.placeholder = question.placeholder;
    box.validationMessage = question.problem && literal(question.problem);
  }
  box.onDidChangeValue((value) => {
    if (value !== question.value) box.validationMessage = undefined;
  });
  const answer = await answerOf(box, () => box.value, withdrawn);
  if (withdrawn.aborted && box.value.trim() && box.value !== question.value) {
    const document = await vscode.workspace.openTextDocument({ content: box.value, language: 'markdown' });
    await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false });
    notify('pi went away before your text was sent. The text is in a new editor.', 'warning');
  }
  return answer;
}
