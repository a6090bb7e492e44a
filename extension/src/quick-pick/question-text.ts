import { printable } from '../../../common/src/protocol/text';

/** What a quick pick's row shows without cutting it off, in letters of ordinary width. */
const ROW_WIDTH = 64;

function widthOf(letter: string): number {
  if (/[MW@%]|[^\0-\u052f]/u.test(letter)) return 2;
  return /[\p{Lu}mw]/u.test(letter) ? 1.4 : 1;
}

function wrap(line: string): string[] {
  const rows: string[] = [];
  let row: string[] = [];
  let width = 0;
  for (const letter of line) {
    if (width + widthOf(letter) > ROW_WIDTH) {
      const space = row.lastIndexOf(' ');
      const rest = space > row.length / 2 ? row.splice(space + 1) : [];
      rows.push(row.join(''));
      row = rest;
      width = rest.reduce((sum, other) => sum + widthOf(other), 0);
    }
    row.push(letter);
    width += widthOf(letter);
  }
  return [...rows, row.join('')];
}

/** Splits a question into a title and the rows that hold the rest. Nothing but blank lines is left out. */
export function splitQuestion(text: string): { title: string; rows: string[] } {
  const lines = printable(text).replaceAll('\t', '    ').split('\n');
  const [first = [''], ...others] = lines.filter((line) => line.trim()).map(wrap);
  return first.length === 1
    ? { title: first.join(''), rows: others.flat() }
    : { title: 'pi asks', rows: [...first, ...others.flat()] };
}
