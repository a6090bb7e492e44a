import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PageRef, PageResult, Row, RowAction } from '../../../common/src/protocol/pages';
import { dotted, oneLine } from '../../../common/src/protocol/text';
import type { Page, PageAction, PageRow } from './page';
import type { Palette } from './palette';
import { RowLoader } from './row-loader';
import { searchRows } from './search';

function presentAction({ id, title, role, icon, key, stays }: PageAction): RowAction {
  return { id, title, role, icon, key, stays };
}

function presentRow({ id, label, description, detail, group, current, opens, actions = [] }: PageRow): Row {
  return {
    id,
    label: oneLine(label),
    description: description && oneLine(description),
    detail: detail && oneLine(detail),
    group: group && oneLine(group),
    current,
    opens,
    actions: actions.map(presentAction),
  };
}

/** One opening of a page: its rows as loaded so far, and the session they belong to. */
export class View {
  sessionId: string | undefined;
  private readonly page: Page;
  private readonly params: Record<string, string>;
  private loader: RowLoader;
  private finder: { query: string; loader: RowLoader } | undefined;
  private nested: View[] | undefined;
  /** Whether the surface's last answer still holds. It hears of a change only then, and so only once. */
  private answered = false;
  private closed = false;
  private matched: { query: string; sources: PageRow[][]; rows: PageRow[] } | undefined;
  private borrowed: { source: PageRow[]; rows: PageRow[] } | undefined;

  constructor(
    private readonly palette: Palette,
    ref: PageRef,
    private readonly announceChange: () => void,
  ) {
    this.page = palette.page(ref.page);
    this.params = ref.params ?? {};
    this.loader = this.load();
  }

  async search(query: string, limit: number, complete: boolean): Promise<PageResult> {
    this.answered = false;
    await this.loader.firstRows;
    if (this.closed) throw new Error('That page is no longer open.');
    const nested = query.trim() ? this.nestedViews() : [];
    const finder = this.finderFor(query);
    const loaders = [this.loader, ...nested.map((view) => view.loader), ...(finder ? [finder] : [])];
    // Whatever needs no disk is ready within a turn, which spares the surface a second search.
    if (loaders.some(({ loading }) => loading)) {
      await (complete ? Promise.all(loaders.map(({ finished }) => finished)) : nextTurn());
    }

    this.answered = true;
    let matches = this.match([this.loader.rows, ...nested.map((view) => view.rowsForParent())], query);
    if (finder?.rows.length) {
      const ids = new Set(matches.map(({ id }) => id));
      matches = matches.concat(finder.rows.filter(({ id }) => !ids.has(id)));
    }
    const loading = loaders.some((loader) => loader.loading);
    const emptyNote = this.loader.rows.length === 0 && matches.length === 0 && !loading ? this.page.empty : undefined;
    const note = this.loader.note ?? finder?.note ?? emptyNote;
    return {
      title: this.title(),
      placeholder: this.page.placeholder,
      takesText: this.page.takesText,
      rows: matches.slice(0, limit).map((row) => presentRow(nested.length > 0 ? { ...row, group: undefined } : row)),
      total: matches.length,
      loading,
      actions: (this.page.actions ?? []).map(presentAction),
      incomplete: note !== emptyNote || undefined,
      note: note && oneLine(note, 400),
    };
  }

  action(rowId: string | undefined, actionId: string): PageAction {
    const actions = rowId === undefined ? this.page.actions : this.row(rowId).actions;
    const action = actions?.find(({ id }) => id === actionId);
    if (!action) throw new Error(`There is no "${actionId}" action here.`);
    return action;
  }

  reload(): void {
    this.stopLoading();
    this.loader = this.load();
  }

  close(): void {
    this.closed = true;
    this.stopLoading();
  }

  private stopLoading(): void {
    this.loader.cancel();
    this.finder?.loader.cancel();
    for (const view of this.nested ?? []) view.close();
    this.finder = this.nested = undefined;
  }

  private readonly onChange = (): void => {
    if (!this.answered) return;
    this.answered = false;
    this.announceChange();
  };

  /** A surface asks again, with the same query, for each piece of progress and each further batch of rows. */
  private match(sources: PageRow[][], query: string): PageRow[] {
    const last = this.matched;
    if (last?.query === query && sources.every((rows, index) => rows === last.sources[index])) return last.rows;
    this.matched = { query, sources, rows: searchRows(new Array<PageRow>().concat(...sources), query) };
    return this.matched.rows;
  }

  private title(): string {
    const { title } = this.page;
    return oneLine(typeof title === 'string' ? title : title(this.params));
  }

  private load(): RowLoader {
    return new RowLoader(async (context) => {
      const { environment } = this.palette;
      await environment.ready();
      context.signal.throwIfAborted();
      this.sessionId ??= environment.sessionId();
      return this.page.load({ ...context, params: this.params });
    }, this.onChange);
  }

  private finderFor(query: string): RowLoader | undefined {
    if (!this.page.find) return undefined;
    if (this.finder?.query !== query) {
      const typed = this.finder !== undefined;
      this.finder?.loader.cancel();
      const loader = new RowLoader(async ({ signal, show }) => {
        await this.loader.finished;
        signal.throwIfAborted();
        return (
          (await this.page.find?.({ params: this.params, rows: this.loader.rows, query, typed, signal, show })) ?? []
        );
      }, this.onChange);
      this.finder = { query, loader };
    }
    return this.finder.loader;
  }

  private nestedViews(): View[] {
    if (!this.page.searchesOpenedPages) return [];
    return (this.nested ??= this.loader.rows.flatMap(({ opens }) =>
      opens ? new View(this.palette, opens, this.onChange) : [],
    ));
  }

  /** This page's rows as a search on the page above shows them: under their category, with no tier. */
  private rowsForParent(): PageRow[] {
    this.answered = true;
    const source = this.loader.rows;
    if (this.borrowed?.source !== source) {
      const category = this.title();
      const rows = source.map((row) => ({
        ...row,
        id: `${this.page.id}/${row.id}`,
        description: dotted(category, row.description),
        tier: undefined,
      }));
      this.borrowed = { source, rows };
    }
    return this.borrowed.rows;
  }

  private row(id: string): PageRow {
    const sources = [this.loader.rows, this.finder?.loader.rows ?? []];
    for (const rows of sources.concat((this.nested ?? []).map((view) => view.rowsForParent()))) {
      const row = rows.find((candidate) => candidate.id === id);
      if (row) return row;
    }
    throw new Error(`"${oneLine(id, 80)}" is not on the ${this.title()} page.`);
  }
}
