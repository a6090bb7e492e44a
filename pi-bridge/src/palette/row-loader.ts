import { messageOf } from '../../../common/src/protocol/errors';
import type { LoadContext, PageRow } from './page';

/** One cancellable run of a function that produces rows. */
export class RowLoader {
  rows: PageRow[] = [];
  note: string | undefined;
  loading = true;
  /** Resolves once there is something to show, or nothing more to wait for. */
  readonly firstRows: Promise<void>;
  readonly finished: Promise<void>;
  private readonly controller = new AbortController();

  constructor(produce: (context: Omit<LoadContext, 'params'>) => Promise<PageRow[]>, onChange: () => void) {
    const { signal } = this.controller;
    let shown = (): void => undefined;
    this.firstRows = new Promise((resolve) => (shown = resolve));
    const show = (rows: PageRow[]): void => {
      shown();
      if (signal.aborted) return;
      this.rows = rows;
      onChange();
    };
    this.finished = produce({ signal, show, note: (message) => (this.note = message) })
      .catch((error: unknown) => {
        this.note = messageOf(error);
        return this.rows;
      })
      .then((rows) => {
        this.loading = false;
        show(rows);
      });
  }

  cancel(): void {
    this.controller.abort();
  }
}
