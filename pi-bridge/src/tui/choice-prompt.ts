import type { Answer, Choice } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import { fuzzyFilter } from '../pi/tui';
import { isKey, stepOf } from './keys';
import type { Canvas, Panel } from './panel';
import { CANCEL_HINT, type QuestionText } from './question-text';
import { moved, RowList } from './row-list';
import type { Prompt } from './screens';
import { TextField } from './text-field';

/** A list this short shows its search field only once something is typed. */
const FEW_CHOICES = 7;

type Option = Omit<Choice, 'id'> & { id: Answer };

export class ChoicePrompt implements Prompt {
  private readonly field = new TextField();
  private readonly list = new RowList();
  private readonly options: Option[];
  private matches: Option[];
  private active = 0;

  constructor(
    private readonly text: QuestionText,
    options: Option[],
    private readonly answer: (answer: Answer) => void,
  ) {
    this.matches = this.options = options.map(({ id, label, description }) => ({
      id,
      label: oneLine(label),
      description: description && oneLine(description),
    }));
  }

  draw(canvas: Canvas): Panel {
    const { field, list, matches, text } = this;
    const rows = (room: number): string[] => list.draw(matches, this.active, field.value, canvas, room);
    return {
      breadcrumb: [text.heading(canvas)],
      field: field.value || this.options.length > FEW_CHOICES ? field.draw(canvas, 'Search') : undefined,
      body: (room) => text.above(canvas, room, matches.length, rows),
      notices: matches.length === 0 ? [{ message: 'No matches.', level: 'info' }] : [],
      hints: [{ key: 'enter', title: 'Choose' }, CANCEL_HINT],
    };
  }

  handleKey(data: string): void {
    if (this.text.scroll(data)) return;
    const step = stepOf(data, this.list.pageSize);
    const chosen = this.matches[this.active];
    if (step) this.active = moved(this.active, step, this.matches.length);
    else if (!isKey(data, 'enter')) this.search(data);
    else if (chosen) this.answer(chosen.id);
  }

  private search(data: string): void {
    const before = this.field.value;
    this.field.handleKey(data);
    if (this.field.value === before) return;
    // In the list of a row's actions, an action's own letter starts its description.
    const lettered = this.options.filter(({ description }) => description?.split(',')[0] === this.field.value);
    this.matches = [...new Set([...lettered, ...fuzzyFilter(this.options, this.field.value, ({ label }) => label)])];
    this.active = 0;
  }
}
