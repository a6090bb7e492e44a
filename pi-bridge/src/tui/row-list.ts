import { DEFAULT_ROW_LIMIT, type Row } from '../../../common/src/protocol/pages';
import { visibleWidth } from '../pi/tui';
import { type Canvas, clip, pad } from './panel';

export type ListRow = Pick<Row, 'label' | 'description' | 'detail' | 'group' | 'current' | 'opens'>;

const INDENT = 2;
const GAP = 2;
const MIN_DESCRIPTION_WIDTH = 6;
/** With fewer lines than this, headings would crowd out the rows. */
const ROOM_FOR_HEADINGS = 4;

/** Single steps go round the ends of a whole list. */
export function moved(index: number, step: number, count: number, wraps = true): number {
  if (wraps && Math.abs(step) === 1 && count > 0) return (index + step + count) % count;
  return Math.max(0, Math.min(index + step, count - 1));
}

function marked(text: string, query: string, plain: (part: string) => string, { theme }: Canvas): string {
  const words = query.split(/\s+/).filter(Boolean);
  if (words.length === 0) return plain(text);
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|')})`, 'iu');
  const style = (part: string, index: number): string =>
    index % 2 ? theme.bold(theme.fg('accent', part)) : plain(part);
  return text.split(pattern).map(style).join('');
}

function rowLines(row: ListRow, isActive: boolean, column: number, query: string, canvas: Canvas): string[] {
  const { theme } = canvas;
  const muted = (text: string): string => theme.fg('muted', text);
  const width = canvas.width - INDENT - (row.opens ? GAP : 0);
  const mark = row.current ? ' ✓' : '';
  const description = row.description ?? '';
  // A whole label is worth more than a scrap of its description, but in a search that scrap names the category.
  const shares = description && (query || visibleWidth(row.label) > width);
  const reserved = shares ? GAP + Math.min(visibleWidth(description), Math.floor(width / 4)) : 0;
  const label = clip(row.label, width - reserved - mark.length);
  const start = Math.max(column, visibleWidth(label) + mark.length) + GAP;

  const name = marked(label, query, (part) => theme.fg(isActive ? 'accent' : 'text', part), canvas);
  const rest =
    width - start >= Math.min(MIN_DESCRIPTION_WIDTH, description.length) ? clip(description, width - start) : '';
  const text = pad(pad(name + theme.fg('success', mark), start) + muted(rest), width);
  const lines = [`${isActive ? theme.fg('accent', '→') : ' '} ${text}${row.opens ? muted(' ›') : ''}`];
  if (row.detail) lines.push(`    ${marked(clip(row.detail, canvas.width - 4), query, muted, canvas)}`);
  return isActive ? lines.map((line) => theme.bg('selectedBg', pad(line, canvas.width))) : lines;
}

/** A window on rows. pi's own list has no headings or second lines, and drops descriptions at 40 columns. */
export class RowList {
  /** How many rows were last on screen. */
  pageSize = 1;
  private top = 0;

  draw(rows: ListRow[], active: number, query: string, canvas: Canvas, room: number): string[] {
    const headingAt = (index: number, top: number): string | undefined => {
      const group = rows[index]?.group;
      return room >= ROOM_FOR_HEADINGS && (index === top || group !== rows[index - 1]?.group) ? group : undefined;
    };
    /** One past the last row that fits. */
    const endFrom = (top: number): number => {
      let end = top;
      for (let used = 0; end < rows.length; end++) {
        used += 1 + (rows[end]?.detail ? 1 : 0) + (headingAt(end, top) ? 1 : 0);
        if (used > room && end > top) break;
      }
      return end;
    };
    let top = Math.max(Math.min(this.top, active), active - room);
    while (top < active && endFrom(top) <= active) top++;
    while (top > 0 && endFrom(top - 1) === rows.length) top--;
    this.top = top;
    const shown = rows.slice(top, endFrom(top));
    this.pageSize = Math.max(1, shown.length);

    // Lengths, because measuring hundreds of labels at each key is slow. A wider label pushes its own description on.
    const described = rows.slice(0, DEFAULT_ROW_LIMIT).filter(({ description }) => description);
    const longest = Math.max(0, ...described.map(({ label, current }) => label.length + (current ? 2 : 0)));
    const column = Math.min(longest, Math.floor(canvas.width / 2));
    const lines = shown.flatMap((row, offset) => {
      const heading = headingAt(top + offset, top);
      const own = rowLines(row, top + offset === active, column, query, canvas);
      return heading ? [canvas.theme.bold(canvas.theme.fg('dim', clip(heading, canvas.width))), ...own] : own;
    });
    return lines.slice(0, room);
  }
}
