import { printable } from '../../../common/src/protocol/text';
import { wrapTextWithAnsi } from '../pi/tui';

/** A line is wrapped in pieces of at most this length, so that a megabyte on one line costs no more than any other. */
const PIECE_LENGTH = 2000;

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let rest of text.trimEnd().split(/\r?\n/)) {
    while (rest.length > PIECE_LENGTH) {
      const end = PIECE_LENGTH - ((rest.codePointAt(PIECE_LENGTH - 1) ?? 0) > 0xffff ? 1 : 0);
      pieces.push(rest.slice(0, end));
      rest = rest.slice(end);
    }
    pieces.push(rest);
  }
  return pieces;
}

/** Scrolls through a text of any size. Only what is on screen gets cleaned and wrapped. */
export class TextWindow {
  pageSize = 1;
  /** "Top", "42%" or "End" as of the last drawing; empty when the whole text is on screen. */
  position = '';
  private readonly pieces: string[];
  private readonly wrapped = new Map<number, string[]>();
  private width = 80;
  /** The first line on screen: a piece, and a line of it. */
  private piece = 0;
  private line = 0;

  constructor(text: string) {
    this.pieces = piecesOf(text);
  }

  scroll(step: number): void {
    this.line += step;
    while (this.line < 0 && this.piece > 0) this.line += this.linesOf(--this.piece).length;
    while (this.line >= this.linesOf(this.piece).length && this.piece < this.pieces.length - 1) {
      this.line -= this.linesOf(this.piece++).length;
    }
    this.line = Math.max(0, Math.min(this.line, this.linesOf(this.piece).length - 1));
    const missing = this.pageSize - this.ahead().length;
    if (missing > 0 && !this.atStart) this.scroll(-missing);
  }

  jumpTo(end: 'start' | 'end'): void {
    this.piece = end === 'start' ? 0 : this.pieces.length - 1;
    this.line = end === 'start' ? 0 : this.linesOf(this.piece).length;
    this.scroll(0);
  }

  /** `style` also gets the piece that a line was wrapped from. */
  draw(width: number, room: number, style: (line: string, piece: string) => string = (line) => line): string[] {
    if (width !== this.width || this.wrapped.size > PIECE_LENGTH) this.wrapped.clear();
    this.width = width;
    this.pageSize = room;
    this.scroll(0);
    const ahead = this.ahead();
    const percent = `${Math.floor((100 * this.piece) / this.pieces.length)}%`;
    if (ahead.length > room) this.position = this.atStart ? 'Top' : percent;
    else this.position = this.atStart ? '' : 'End';
    return ahead.slice(0, room).map(([line, piece]) => style(line, piece));
  }

  private get atStart(): boolean {
    return this.piece === 0 && this.line === 0;
  }

  /** The lines from the top of the window on: more than a page of them, unless the text ends first. */
  private ahead(): [line: string, piece: string][] {
    const lines: [string, string][] = [];
    for (let index = this.piece; index < this.pieces.length && lines.length - this.line <= this.pageSize; index++) {
      for (const line of this.linesOf(index)) lines.push([line, this.pieces[index] ?? '']);
    }
    return lines.slice(this.line);
  }

  private linesOf(index: number): string[] {
    const lines =
      this.wrapped.get(index) ??
      wrapTextWithAnsi(printable(this.pieces[index] ?? '').replaceAll('\t', '    '), this.width);
    this.wrapped.set(index, lines);
    return lines;
  }
}
