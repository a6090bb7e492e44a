import type { Outcome } from '../../../common/src/protocol/interaction';
import type { Row, RowAction } from '../../../common/src/protocol/pages';
import type { ActionContext } from './action-context';

export type Run = (context: ActionContext) => Outcome | Promise<Outcome>;

export interface PageAction extends RowAction {
  run: Run;
}

/** A row as a feature describes it. Its texts may hold anything; they are made printable on the way out. */
export interface PageRow extends Omit<Row, 'actions'> {
  actions?: PageAction[];
  /** Lower tiers stay above higher ones, whatever the query. */
  tier?: number;
  /** What the fuzzy search looks at, when that is not just the label. */
  keywords?: string;
  /** A long text that is searched too, and never sent to a surface. */
  text?: string;
}

export interface LoadContext {
  params: Record<string, string>;
  /** Aborts when the page closes or reloads. */
  signal: AbortSignal;
  /** Replaces the page's rows: with partial results while loading, or with new ones later. */
  show: (rows: PageRow[]) => void;
  /** Tells the user of a problem that leaves the other rows usable. */
  note: (message: string) => void;
}

export interface FindContext extends Omit<LoadContext, 'note'> {
  query: string;
  /** What `load` gave. */
  rows: PageRow[];
  /** False for the query that the page was opened with. */
  typed: boolean;
}

export interface Page {
  id: string;
  title: string | ((params: Record<string, string>) => string);
  placeholder: string;
  /** The query is text that the user is writing, not a search. */
  takesText?: boolean;
  /** Shown when the page has no rows at all. */
  empty?: string;
  load(context: LoadContext): PageRow[] | Promise<PageRow[]>;
  /** Rows that depend on the query. They follow the ordinary matches, and are dropped where the id repeats one. */
  find?(context: FindContext): PageRow[] | Promise<PageRow[]>;
  /** A search on this page also covers the pages that its rows open. */
  searchesOpenedPages?: boolean;
  actions?: PageAction[];
}
