import { fuzzyFilter } from '../pi/tui';
import type { PageRow } from './page';

/** How many letters a query may skip, between two of its own, inside one word of a long text. */
const MAX_GAP = 3;
const SNIPPET_LEAD = 30;
const SNIPPET_LENGTH = 160;

/**
 * Over a long text, a plain fuzzy match finds almost any query somewhere. So each word of the query must
 * fit inside one word of the text. A gap never holds the next letter, which leaves nothing to backtrack over.
 */
function wordPattern(word: string): RegExp {
  const letters = Array.from(word, (letter) => `\\u{${(letter.codePointAt(0) ?? 0).toString(16)}}`);
  const gaps = letters.map((letter, index) =>
    index === 0 ? letter : `[^\\s${letter}]{0,${String(MAX_GAP)}}${letter}`,
  );
  return new RegExp(gaps.join(''), 'iu');
}

const hasText = (row: PageRow): boolean => row.text !== undefined;

function matchText(row: PageRow, patterns: RegExp[]): PageRow[] {
  const { text = '' } = row;
  if (!patterns.every((pattern) => pattern.test(text))) return [];
  const start = Math.max(0, text.search(patterns[0] ?? '') - SNIPPET_LEAD);
  return [{ ...row, detail: `${start > 0 ? '…' : ''}${text.slice(start, start + SNIPPET_LENGTH)}` }];
}

/** The matching rows: by tier, then label matches by quality, then full-text matches in the page's order. */
export function searchRows(rows: PageRow[], query: string): PageRow[] {
  const words = query.split(/\s+/).filter(Boolean);
  const byLabel = fuzzyFilter(rows, query, (row) => row.keywords ?? row.label);
  const matched = new Set(byLabel.filter(hasText));
  const patterns = words.map(wordPattern);
  const byText = rows.filter((row) => hasText(row) && !matched.has(row)).flatMap((row) => matchText(row, patterns));
  return byLabel.concat(byText).sort((a, b) => (a.tier ?? 0) - (b.tier ?? 0));
}
