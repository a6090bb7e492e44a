import * as vscode from 'vscode';
import type { Answer, Question, QuestionOf } from '../../../pi-bridge/src/protocol/interaction';
import { printable } from '../../../pi-bridge/src/protocol/text';
import { askChoice } from './ask-choice';
import { askInDocument, reportUnsent } from './ask-document';
import { literal } from './literal';
import { type Asking, type Ending, endingOf } from './question-box';
import { splitQuestion } from './question-text';

let openQuestions = 0;

/** A question takes the place of an open picker, which must not mistake that for the user's Esc. */
export function isAsking(): boolean {
  return openQuestions > 0;
}

/** Shows one of the bridge's own questions natively. It closes when `withdrawn` aborts. */
export async function ask(question: Question, withdrawn: AbortSignal, named?: Asking['named']): Promise<Answer> {
  openQuestions++;
  try {
    return (await showQuestion(question, { withdrawn, named })) ?? null;
  } finally {
    openQuestions--;
  }
}

export function showQuestion(asked: Question, asking: Asking): Promise<Ending> {
  const question = { ...asked, title: asking.named?.(asked.title) ?? asked.title };
  if (question.kind === 'select') return askChoice(question, asking);
  if (question.kind === 'editor') return askInDocument(question, asking);
  return question.kind === 'confirm' ? confirm(question) : input(question, asking);
}

async function confirm({ title, detail, confirmLabel }: QuestionOf<'confirm'>): Promise<Answer> {
  const options = { modal: true, detail: literal(printable(detail)) };
  return (await vscode.window.showWarningMessage(literal(printable(title)), options, confirmLabel)) ?? null;
}

async function input(question: QuestionOf<'input'>, asking: Asking): Promise<Ending> {
  const box = vscode.window.createInputBox();
  const { title, rows } = splitQuestion(question.title);
  // The prompt wraps, so it can hold a question of any length.
  if (rows.length > 0) box.prompt = literal(printable(question.title));
  else box.title = title;
  box.value = question.value ?? '';
  box.valueSelection = [box.value.length, box.value.length];
  box.ignoreFocusOut = true;
  box.placeholder = question.placeholder;
  box.validationMessage = question.problem && literal(question.problem);
  box.onDidChangeValue((value) => {
    if (value !== question.value) box.validationMessage = undefined;
  });
  const ending = await endingOf(box, () => box.value, asking);
  if (ending === undefined && box.value.trim() && (box.value !== question.value || question.problem)) {
    const document = await vscode.workspace.openTextDocument({ content: box.value, language: 'markdown' });
    await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false });
    reportUnsent(asking.named);
  }
  return ending;
}
