import type { Navigation } from '../../../common/src/client/navigation';
import type { PageFrame } from '../../../common/src/client/page-frame';
import { MAX_QUERY_LENGTH } from '../../../common/src/protocol/pages';
import { bind, type Binding, isKey, stepOf } from './keys';
import { moved, RowList } from './row-list';
import { TextField } from './text-field';

/** The search field and list of one page on the stack, which going back finds as they were left. */
export class PageState {
  readonly field: TextField;
  readonly list = new RowList();

  constructor(readonly frame: PageFrame) {
    this.field = new TextField(frame.query);
  }

  bindings(): Binding[] {
    return bind(this.frame.activeRow, this.frame.result?.actions ?? []);
  }

  /** A key that runs no action. */
  handleKey(data: string, navigation: Navigation): void {
    const { frame, field, list } = this;
    const step = stepOf(data, list.pageSize);
    if (step) {
      frame.activeIndex = moved(frame.activeIndex, step, frame.rows.length, frame.hiddenCount === 0);
      if (frame.hiddenCount > 0 && frame.activeIndex + 2 * list.pageSize >= frame.rows.length) frame.showMore();
    } else if (field.value === '' && isKey(data, 'backspace')) {
      navigation.backspaceOnEmpty();
    } else {
      field.handleKey(data);
      // The bridge refuses a longer search, which would close the palette.
      navigation.setQuery(frame.result?.takesText ? field.value : field.value.slice(0, MAX_QUERY_LENGTH));
    }
  }
}
