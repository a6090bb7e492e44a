import * as vscode from 'vscode';
import type { QuestionOf } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { literal } from './literal';
import { type Asking, type Ending, endingOf } from './question-box';
import { splitQuestion } from './question-text';

/** A question with more rows than this opens at its start, so that Enter cannot answer it unread. */
const ROWS_IN_VIEW = 10;

type Item = vscode.QuickPickItem & { id?: string };

/** A title holds one short line, so the rest of a question stands above the choices, in rows that cannot be picked. */
export function askChoice({ title: question, choices }: QuestionOf<'select'>, asking: Asking): Promise<Ending> {
  const { title, rows } = splitQuestion(question);
  const text: Item[] = rows.map((row) => ({ label: literal(row), alwaysShow: true }));
  const heading: Item[] = rows.length > 0 ? [{ label: 'Answer', kind: vscode.QuickPickItemKind.Separator }] : [];
  const items: Item[] = choices.map(({ id, label, description }) => ({
    id,
    label: literal(oneLine(label, 1000)),
    description: description && literal(oneLine(description)),
    iconPath: rows.length > 0 ? new vscode.ThemeIcon('arrow-right') : undefined,
    alwaysShow: true,
  }));

  const picker = vscode.window.createQuickPick<Item>();
  Object.assign(picker, { title, sortByLabel: false, matchOnDescription: true });
  picker.ignoreFocusOut = asking.onRecall !== undefined;
  picker.placeholder = rows.length > ROWS_IN_VIEW ? 'The answers are below the question' : 'Choose an answer';
  const filter = (query: string): void => {
    const words = query.toLowerCase().split(/\s+/);
    const matches = items.filter(({ label, description = '' }) =>
      words.every((word) => `${label} ${description}`.toLowerCase().includes(word)),
    );
    picker.items = [...text, ...heading, ...matches];
    picker.activeItems = (rows.length > ROWS_IN_VIEW && !query ? text : matches).slice(0, 1);
  };
  picker.onDidChangeValue(filter);
  filter('');
  const recalls = asking.onRecall?.(() => filter(picker.value));
  return endingOf(picker, () => picker.selectedItems[0]?.id, asking).finally(() => void recalls?.dispose());
}
