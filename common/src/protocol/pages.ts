import * as v from 'valibot';

export const PageRef = v.object({
  page: v.string(),
  params: v.optional(v.record(v.string(), v.string())),
  query: v.optional(v.string()),
});
export type PageRef = v.InferOutput<typeof PageRef>;

/** Each surface maps the roles to its own keys and buttons. */
export type ActionRole = 'primary' | 'secondary' | 'preview' | 'copy' | 'delete';

export interface RowAction {
  id: string;
  title: string;
  role?: ActionRole;
  /** A VS Code codicon name, for an action whose role does not imply one. */
  icon?: string;
  /** A key for the terminal, in pi's notation. A plain character finds the action in the list of all actions. */
  key?: string;
  /** The palette stays open and reloads the page afterwards. */
  stays?: boolean;
}

/** All texts are single printable lines. */
export interface Row {
  id: string;
  label: string;
  description?: string;
  detail?: string;
  /** Neighbouring rows with the same group are drawn under one heading. */
  group?: string;
  current?: boolean;
  /** Choosing the row opens this page. */
  opens?: PageRef;
  actions: RowAction[];
}

export interface PageResult {
  title: string;
  placeholder: string;
  rows: Row[];
  /** How many rows match; `rows` holds the best of them. */
  total: number;
  loading: boolean;
  /** Actions on the page as a whole. */
  actions: RowAction[];
  /** Why the page is empty or incomplete. */
  note?: string;
  /** The note reports a problem, not just an empty page. */
  incomplete?: boolean;
  /** The query is text that the user is writing, not a search, so losing focus must not close the page. */
  takesText?: boolean;
}

export const DEFAULT_ROW_LIMIT = 200;
export const MAX_QUERY_LENGTH = 1000;
