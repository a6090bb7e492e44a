import { oneLine } from '../../../common/src/protocol/text';
import { visibleWidth } from '../pi/tui';
import { isKey } from './keys';
import type { Canvas, Hint } from './panel';
import { TextWindow } from './text-window';

/** The words of a question. What the frame's title cannot hold goes above the answer, and scrolls if it must. */
export class QuestionText {
  private readonly whole: TextWindow;
  private readonly detailOnly: TextWindow | undefined;
  private shown: TextWindow | undefined;

  constructor(
    private readonly title: string,
    detail = '',
  ) {
    this.whole = new TextWindow(`${title}\n\n${detail}`);
    this.detailOnly = detail ? new TextWindow(detail) : undefined;
  }

  heading(canvas: Canvas): string {
    return this.titleFits(canvas) ? oneLine(this.title) : 'Pi';
  }

  /** The text, then `answer`, which gets the lines that it asks for, up to half of them. */
  above(canvas: Canvas, room: number, wanted: number, answer: (room: number) => string[]): string[] {
    this.shown = this.titleFits(canvas) ? this.detailOnly : this.whole;
    if (!this.shown) return answer(room);
    const lines = this.shown.draw(canvas.width, Math.max(1, room - Math.min(wanted, Math.ceil(room / 2)) - 1));
    const { position } = this.shown;
    const gap = position && canvas.theme.fg('dim', `${position} · page up/down scrolls`);
    return [...lines, gap, ...answer(Math.max(1, room - lines.length - 1))];
  }

  /** Whether the key was for the text. */
  scroll(data: string): boolean {
    if (!this.shown?.position || !isKey(data, 'pageUp', 'pageDown')) return false;
    this.shown.scroll(this.shown.pageSize * (isKey(data, 'pageUp') ? -1 : 1));
    return true;
  }

  private titleFits({ width }: Canvas): boolean {
    return this.title.length < 200 && !this.title.includes('\n') && visibleWidth(this.title) <= width - 2;
  }
}

export const CANCEL_HINT: Hint = { key: 'esc', title: 'Cancel', essential: true };
