import type { Link } from '../../../common/src/client/link';
import type { ScriptOptions } from '../../../common/src/protocol/methods';
import type { PageRef, PageResult, RowAction } from '../../../common/src/protocol/pages';
import type { Options } from './options';
import { reportOutcome } from './outcome';
import { cell, type Report, table } from './output';

function load(link: Link, view: string, ref: PageRef): Promise<PageResult> {
  return link.search({ ...ref, view, limit: Number.MAX_SAFE_INTEGER, complete: true });
}

function reportRows({ rows, note, incomplete }: PageResult): Report {
  return {
    text: table(rows.map(({ id, label, description }) => [id, label, description])),
    json: rows.map((row) => ({ ...row, description: row.description ?? '' })),
    notes: [!incomplete && note],
    problem: incomplete ? note : undefined,
  };
}

function paramsOf(pairs: string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new Error(`--param takes key=value, not "${pair}".`);
    return [pair.slice(0, at), pair.slice(at + 1)] as const;
  });
  return Object.fromEntries(entries);
}

function chooseAction(actions: RowAction[], wanted: string | undefined): string {
  const found = actions.find(({ id, role }) => (wanted === undefined ? role === 'primary' : id === wanted));
  if (found) return found.id;
  const offered = actions.map(({ id }) => id).join(', ') || 'none';
  throw new Error(`There is no "${wanted ?? 'primary'}" action here. Actions: ${offered}.`);
}

/** Prints a page, or acts on one of its rows. */
export async function usePage(link: Link, options: Options, how: ScriptOptions): Promise<Report> {
  const { page = '', query, param, pick, action } = options;
  const view = 'page';
  const result = await load(link, view, { page, query, params: paramsOf(param) });
  if (pick === undefined && action === undefined) return reportRows(result);

  const wanted = pick?.split('\t')[0];
  const row = result.rows.find(({ id }) => id === pick) ?? result.rows.find(({ id }) => cell(id) === wanted);
  if (wanted !== undefined && !row) {
    throw new Error(`"${wanted}" is not on the ${result.title} page. ${result.note ?? ''}`);
  }
  if (row?.opens && action === undefined) return reportRows(await load(link, 'opened', row.opens));
  const chosen = chooseAction((row ?? result).actions, action);
  return reportOutcome(await link.act({ view, row: row?.id, action: chosen, ...how }), options);
}
