import { oneLine, printable } from '../../../common/src/protocol/text';
import { Input } from '../pi/tui';
import type { Canvas } from './panel';

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

/** pi's one-line input, with a placeholder, and safe from what a paste may hold. */
export class TextField {
  private readonly input = new Input();

  constructor(value = '') {
    // On 0.73 `setValue` leaves the cursor at the start.
    if (value) this.paste(value);
  }

  get value(): string {
    return this.input.getValue();
  }

  handleKey(data: string): void {
    if (data.startsWith(PASTE_START)) this.paste(data.slice(PASTE_START.length).replace(PASTE_END, ''));
    else this.input.handleInput(data);
  }

  draw({ theme, width, focused }: Canvas, placeholder = ''): string {
    this.input.focused = focused;
    const [line = ''] = this.input.render(width);
    return this.value ? line : line.trimEnd() + theme.fg('dim', oneLine(placeholder));
  }

  /** The input itself would join the lines with nothing between them. */
  private paste(text: string): void {
    this.input.handleInput(PASTE_START + printable(text).replace(/\n+$/, '').replaceAll('\n', ' ') + PASTE_END);
  }
}
