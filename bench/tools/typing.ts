import type { Row } from '../../common/src/protocol/pages';
import type { Client } from '../../test/support';

/** Between keys, as for a quick typist. */
export const PAUSE_MS = 100;

/** A key, and what the page must show once it has taken it. */
export interface Keystroke {
  key: string;
  labels: string[];
  total: number;
  movesRows: boolean;
  changesTotal: boolean;
}

/** Enough of the first rows to know them again on any surface. */
export const topLabels = (rows: Row[]): string[] => rows.slice(0, 5).map(({ label }) => label.slice(0, 20).trim());

/** Asks the bridge what typing a word on a page gives, so that a surface is timed until it shows just that. */
export async function keystrokes(client: Client, page: string, word: string): Promise<Keystroke[]> {
  const opened = await client.open(page);
  const strokes: Keystroke[] = [];
  let before = { labels: topLabels(opened.rows), total: opened.total };
  // The root page loads the others with its first query.
  if (page === 'root') await opened.search(word);
  for (const [index, key] of [...word].entries()) {
    const { rows, total } = await client.link.search({ view: opened.view, page, query: word.slice(0, index + 1) });
    const labels = topLabels(rows);
    const movesRows = labels.some((label, place) => label !== before.labels[place]);
    strokes.push({ key, labels, total, movesRows, changesTotal: total > 0 && total !== before.total });
    before = { labels, total };
  }
  opened.close();
  return strokes;
}
