import type { QuestionOf } from '../../../common/src/protocol/interaction';
import { printable } from '../../../common/src/protocol/text';
import type { Renderer } from '../host/terminal/renderer';
import { getSelectListTheme } from '../pi/agent';
import { Editor } from '../pi/tui';
import { isKey } from './keys';
import type { Canvas, Panel } from './panel';
import { CANCEL_HINT, QuestionText } from './question-text';
import type { Prompt } from './screens';
import { TextField } from './text-field';

/** pi's widgets change tabs and line ends, so a value that the user left alone is given back as it came. */
abstract class TextPrompt {
  protected readonly text: QuestionText;
  protected initial = '';

  constructor(
    private readonly asked: { title: string; value?: string },
    private readonly answer: (text: string) => void,
  ) {
    this.text = new QuestionText(asked.title);
  }

  protected abstract get value(): string;

  get typed(): string | undefined {
    return this.value === this.initial ? undefined : this.value;
  }

  protected submit(typed: string | undefined): void {
    this.answer(typed ?? this.asked.value ?? '');
  }
}

export class InputPrompt extends TextPrompt implements Prompt {
  private readonly field: TextField;

  constructor(
    private readonly question: QuestionOf<'input'>,
    answer: (text: string) => void,
  ) {
    super(question, answer);
    this.field = new TextField(question.value);
    this.initial = this.value;
  }

  protected get value(): string {
    return this.field.value;
  }

  draw(canvas: Canvas): Panel {
    const { placeholder, problem } = this.question;
    return {
      breadcrumb: [this.text.heading(canvas)],
      body: (room) => this.text.above(canvas, room, 1, () => [this.field.draw(canvas, placeholder)]),
      notices: problem && this.typed === undefined ? [{ message: problem, level: 'error' }] : [],
      hints: [{ key: 'enter', title: 'Submit' }, CANCEL_HINT],
    };
  }

  handleKey(data: string): void {
    if (isKey(data, 'enter')) this.submit(this.typed);
    else if (!this.text.scroll(data)) this.field.handleKey(data);
  }
}

export class EditorPrompt extends TextPrompt implements Prompt {
  private readonly editor: Editor;

  constructor(question: QuestionOf<'editor'>, { tui, theme }: Renderer, answer: (text: string) => void) {
    super(question, answer);
    // The frame is border enough. What remains of the editor's own is its count of lines out of sight.
    const borderColor = (border: string): string => theme.fg('dim', border.replaceAll('─', ' '));
    this.editor = new Editor(tui, { borderColor, selectList: getSelectListTheme() });
    this.editor.setText(printable(question.value ?? ''));
    this.initial = this.value;
  }

  protected get value(): string {
    return this.editor.getExpandedText();
  }

  draw(canvas: Canvas): Panel {
    this.editor.focused = canvas.focused;
    const lines = this.editor.render(canvas.width);
    return {
      breadcrumb: [this.text.heading(canvas)],
      body: (room) => this.text.above(canvas, room, lines.length, () => lines),
      hints: [{ key: 'enter', title: 'Submit' }, { key: 'shift+enter', title: 'New line' }, CANCEL_HINT],
    };
  }

  handleKey(data: string): void {
    // The editor empties itself, and trims the text, before it submits.
    const { typed } = this;
    this.editor.onSubmit = () => this.submit(typed);
    if (!this.text.scroll(data)) this.editor.handleInput(data);
  }
}
