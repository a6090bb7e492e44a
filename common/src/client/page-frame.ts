import { DEFAULT_ROW_LIMIT, type PageRef, type PageResult, type Row } from '../protocol/pages';
import type { PaletteApi } from '../protocol/palette-api';

/** Each keystroke replaces every row, and VS Code's time for that grows with their number. */
const ROWS_WHILE_TYPING = 50;

let viewCount = 0;

/** One page on the navigation stack: its query, its latest rows and its active row. */
export class PageFrame {
  readonly view = `view-${++viewCount}`;
  query: string;
  /** Undefined until the first answer. */
  result: PageResult | undefined;
  private limit = DEFAULT_ROW_LIMIT;
  private active = 0;
  private searching: Promise<void> | undefined;
  private answeredQuery: string | undefined;
  private stale = false;
  private closed = false;

  constructor(
    private readonly api: PaletteApi,
    private readonly ref: PageRef,
    private readonly onRows: () => void,
    private readonly onError: (error: unknown) => void,
  ) {
    this.query = ref.query ?? '';
  }

  get rows(): Row[] {
    return this.result?.rows ?? [];
  }

  get activeIndex(): number {
    return this.active;
  }

  set activeIndex(index: number) {
    this.active = Math.max(0, Math.min(index, this.rows.length - 1));
  }

  get activeRow(): Row | undefined {
    return this.rows[this.active];
  }

  /** How many matching rows have not been fetched. */
  get hiddenCount(): number {
    return (this.result?.total ?? 0) - this.rows.length;
  }

  /** The rows on screen do not answer the query yet. */
  get isSearching(): boolean {
    return this.answeredQuery !== this.query;
  }

  setQuery(query: string): void {
    this.query = query;
    this.limit = query ? ROWS_WHILE_TYPING : DEFAULT_ROW_LIMIT;
    this.active = 0;
    void this.refresh();
  }

  showMore(): void {
    this.limit = this.rows.length * 2;
    void this.refresh();
  }

  /** One search at a time: whatever is typed meanwhile goes into the next. Resolves when the rows are current. */
  refresh(): Promise<void> {
    this.stale = true;
    return (this.searching ??= this.search());
  }

  /** Resolves when the rows answer the query as it now stands. */
  async settled(): Promise<void> {
    if (this.isSearching) await this.searching;
  }

  close(): void {
    this.closed = true;
    this.api.close(this.view);
  }

  private async search(): Promise<void> {
    try {
      do {
        this.stale = false;
        const { query, limit, view } = this;
        const result = await this.api.search({ ...this.ref, view, query, limit });
        if (this.closed) return;
        if (query === this.query) this.accept(result);
      } while (this.stale as boolean);
    } catch (error) {
      if (!this.closed) this.onError(error);
    } finally {
      this.searching = undefined;
    }
  }

  /** The top stays the top as better rows arrive. A row that the user moved to stays active. */
  private accept(result: PageResult): void {
    const chosenId = this.active > 0 ? this.activeRow?.id : undefined;
    const moved = result.rows.findIndex(({ id }) => id === chosenId);
    this.result = result;
    this.answeredQuery = this.query;
    this.activeIndex = moved === -1 ? this.active : moved;
    this.onRows();
  }
}
