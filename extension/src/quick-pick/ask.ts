import * as vscode from 'vscode';
import type { Answer, Question, QuestionOf } from '../../../common/src/protocol/interaction';
import { printable } from '../../../common/src/protocol/text';
import { askChoice } from './ask-choice';
import { askInDocument } from './ask-document';
import { literal } from './literal';
import { type Asking, type Ending, endingOf } from './question-box';
import { splitQuestion } from './question-text';
import { noteUnsent, rescue } from './unsent-text';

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
  const hasOwnText = (): boolean =>
    box.value.trim() !== '' && (box.value !== question.value || Boolean(question.problem));
  box.onDidChangeValue((value) => {
    if (value !== question.value && !asking.withdrawn.aborted) box.validationMessage = undefined;
    // Another extension's question may be for a password, which must not be stored.
    if (!asking.onRecall) noteUnsent(value);
  });

  // A box that closed in mid-sentence would send the rest of the keys into the user's file.
  const closing = new AbortController();
  const withdraw = (): void => {
    if (!hasOwnText() || !isVisible) closing.abort();
    else
      box.validationMessage = {
        message: 'The question has closed. Enter keeps your text in a new editor.',
        severity: vscode.InputBoxValidationSeverity.Warning,
      };
  };
  let isVisible = true;
  box.onDidHide(() => {
    isVisible = false;
    if (asking.withdrawn.aborted) closing.abort();
  });
  const recalls = asking.onRecall?.(() => (isVisible = true));
  if (asking.withdrawn.aborted) closing.abort();
  asking.withdrawn.addEventListener('abort', withdraw);

  const given = await endingOf(box, () => box.value, { ...asking, withdrawn: closing.signal });
  asking.withdrawn.removeEventListener('abort', withdraw);
  recalls?.dispose();
  const ending = asking.withdrawn.aborted ? undefined : given;
  if (ending === undefined && hasOwnText()) await rescue(box.value, asking.named);
  noteUnsent(undefined);
  return ending;
}
