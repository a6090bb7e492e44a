import type { Outcome } from '../protocol/interaction';
import type { ActionRole, PageRef, Row, RowAction } from '../protocol/pages';
import type { PaletteApi } from '../protocol/palette-api';
import { BackspaceGuard } from './backspace-guard';
import { PageFrame } from './page-frame';

/** What a surface does for the navigation. None of these may throw. */
export interface Display {
  /** Shows the palette, if it is hidden, with this page. */
  draw(frame: PageFrame): void;
  /** Steps aside for an action. A `draw` follows if the action opens a page. */
  hide(): void;
  /** The palette is over. */
  dispose(): void;
  /** Everything of an outcome but its `open`. */
  present(outcome: Outcome): void;
  fail(error: unknown): void;
}

/** The page stack of one opening of the palette, for every surface. */
export class Navigation {
  private readonly stack: PageFrame[] = [];
  private readonly backspace = new BackspaceGuard();
  private readonly stopListening: () => void;
  private acting = false;
  private closed = false;
  /** What would undo each action of this opening that can be undone, oldest first. */
  private readonly undos: NonNullable<Outcome['undo']>[] = [];

  constructor(
    private readonly api: PaletteApi,
    private readonly display: Display,
  ) {
    this.stopListening = api.onPageChanged((view) => void this.stack.find((frame) => frame.view === view)?.refresh());
  }

  get frame(): PageFrame | undefined {
    return this.stack.at(-1);
  }

  get breadcrumb(): string[] {
    return this.stack.flatMap(({ result }) => result?.title ?? []);
  }

  get canGoBack(): boolean {
    return this.stack.length > 1;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  open(ref: PageRef): void {
    if (this.closed) return;
    const frame: PageFrame = new PageFrame(
      this.api,
      ref,
      () => {
        if (frame === this.frame && !this.acting) this.draw();
      },
      (error) => {
        this.close();
        this.display.fail(error);
      },
    );
    this.stack.push(frame);
    void frame.refresh();
    this.draw();
  }

  setQuery(query: string): void {
    const { frame } = this;
    if (!frame || query === frame.query) return;
    this.backspace.edited(query.length < frame.query.length);
    frame.setQuery(query);
  }

  /** Call for each Backspace on an empty query. */
  backspaceOnEmpty(): void {
    this.backspace.pressed(() => this.back());
  }

  back(): void {
    if (!this.canGoBack || this.acting) return;
    this.stack.pop()?.close();
    this.draw();
  }

  /** Runs the active row's action of that role; the primary role also opens pages. Waits for what was just typed. */
  async choose(role: ActionRole): Promise<void> {
    const { frame } = this;
    await frame?.settled();
    const row = frame?.activeRow;
    if (!row || frame !== this.frame) return;
    const action = row.actions.find((candidate) => candidate.role === role);
    if (role === 'primary' && row.opens && !this.acting) this.open(row.opens);
    else if (action) await this.act(action, row);
  }

  /** Without a row, the action is one of the page's own. */
  act(action: RowAction, row?: Row): Promise<void> {
    return this.perform(action, ({ view }) => this.api.act({ view, row: row?.id, action: action.id }));
  }

  async undo(): Promise<void> {
    const undo = this.acting ? undefined : this.undos.pop();
    if (undo) await this.perform({ stays: true }, ({ view }) => this.api.run({ ...undo, view }));
  }

  private async perform(
    action: Pick<RowAction, 'stays'>,
    request: (frame: PageFrame) => Promise<Outcome>,
  ): Promise<void> {
    const { frame } = this;
    if (!frame || this.acting) return;
    this.acting = true;
    if (!action.stays) this.display.hide();
    let next: PageRef | undefined;
    try {
      const outcome = await request(frame);
      next = outcome.open;
      if (outcome.undo) this.undos.push(outcome.undo);
      this.display.present(outcome);
    } catch (error) {
      this.display.fail(error);
    }
    if (action.stays && !this.closed) await frame.refresh();
    this.acting = false;
    if (next) this.open(next);
    else if (action.stays) this.draw();
    else this.close();
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.backspace.cancel();
    this.stopListening();
    for (const frame of this.stack.splice(0)) frame.close();
    this.display.dispose();
  }

  private draw(): void {
    if (this.frame) this.display.draw(this.frame);
  }
}
