import { type Display, Navigation } from '../../../common/src/client/navigation';
import type { PageFrame } from '../../../common/src/client/page-frame';
import type { Notice, Outcome } from '../../../common/src/protocol/interaction';
import type { Row, RowAction } from '../../../common/src/protocol/pages';
import type { PaletteApi } from '../../../common/src/protocol/palette-api';
import { isCharacter, isTyping } from '../host/terminal/keys';
import type { Underneath } from './document-screen';
import { bind, type Binding, hintsFor, isCancel, isKey, MENU_KEY, OPEN, UNDO_KEY } from './keys';
import { PageState } from './page-state';
import type { Canvas, Hint, Panel } from './panel';
import { ask } from './questions';
import type { Screen, Screens } from './screens';

function noteOf({ result, rows, query }: PageFrame): Notice[] {
  const empty = !result || result.loading ? 'Loading…' : query.trim() && 'No matches.';
  const message = result?.note ?? (rows.length === 0 && empty);
  return message ? [{ message, level: rows.length === 0 ? 'info' : 'warning' }] : [];
}

function positionOf({ result, activeIndex }: PageFrame): string {
  if (!result?.total) return '';
  const count = `${(activeIndex + 1).toLocaleString('en-US')}/${result.total.toLocaleString('en-US')}`;
  return result.loading ? `loading… ${count}` : count;
}

/** One opening of the palette: draws its pages, and turns keys into its navigation. */
export class PageScreen implements Screen {
  readonly layer = 'page';
  readonly navigation: Navigation;
  private readonly states = new WeakMap<PageFrame, PageState>();
  private acted: { row?: Row; action: RowAction } | undefined;

  constructor(
    private readonly screens: Screens,
    api: PaletteApi,
    report: (outcome: Outcome, underneath?: Underneath) => void,
  ) {
    const hide = (): void => screens.remove(this);
    const display: Display = {
      draw: () => screens.show(this),
      hide,
      dispose: hide,
      present: (outcome) => report(outcome, screens.has(this) ? this.underneath() : undefined),
      fail: screens.fail,
    };
    this.navigation = new Navigation(api, display);
  }

  draw(canvas: Canvas): Panel {
    const { state, navigation } = this;
    const { frame } = state;
    return {
      breadcrumb: navigation.breadcrumb.length > 0 ? navigation.breadcrumb : ['Pi'],
      field: state.field.draw(canvas, frame.result?.placeholder),
      body: (room) => state.list.draw(frame.rows, frame.activeIndex, frame.query, canvas, room),
      position: () => positionOf(frame),
      notices: noteOf(frame),
      hints: this.hints(),
    };
  }

  /** Only the rows can say what a key does, unless it plainly goes on with the search. */
  pending(data: string): Promise<void> | undefined {
    const { frame } = this.state;
    const edits = isTyping(data) || (frame.query !== '' && isKey(data, 'backspace'));
    return frame.isSearching && !edits && !isCancel(data) ? frame.settled() : undefined;
  }

  handleKey(data: string): void {
    const { state, navigation } = this;
    const binding = state.bindings().find(({ keys }) => isKey(data, ...keys));
    if (isCancel(data)) navigation.close();
    else if (state.frame.isSearching && isKey(data, 'enter')) void navigation.choose('primary');
    else if (binding) this.run(binding);
    else if (isKey(data, UNDO_KEY)) void navigation.undo();
    else if (isKey(data, MENU_KEY)) this.offerActions().catch(this.screens.fail);
    else state.handleKey(data, navigation);
  }

  withdraw(): void {
    this.navigation.close();
  }

  private get state(): PageState {
    const { frame } = this.navigation;
    if (!frame) throw new Error('That page is no longer open.');
    const state = this.states.get(frame) ?? new PageState(frame);
    this.states.set(frame, state);
    return state;
  }

  private hints(): Hint[] {
    const { state } = this;
    const bindings = state.bindings();
    const hasMenu = bindings.length > 1 || bindings[0]?.keys.length === 0;
    return [
      ...(this.navigation.canUndo ? [{ key: UNDO_KEY, title: 'Undo', essential: true }] : []),
      ...hintsFor(bindings),
      ...(hasMenu ? [{ key: MENU_KEY, title: 'Actions', essential: true }] : []),
      ...(this.navigation.canGoBack && !state.frame.query ? [{ key: 'backspace', title: 'Back' }] : []),
      { key: 'esc', title: 'Close', essential: true },
    ];
  }

  private run({ action, row }: Binding): void {
    // The rows on screen answer an earlier search, so the active one is not what the user meant.
    if (row && this.state.frame.isSearching) return;
    this.acted = { row, action };
    this.screens.holdKeys();
    void (action === OPEN ? this.navigation.choose('primary') : this.navigation.act(action, row));
  }

  private async offerActions(): Promise<void> {
    const bindings = this.state.bindings();
    if (bindings.length === 0) return;
    const choices = bindings.map(({ action, keys }, index) => ({
      id: String(index),
      label: action.title,
      description: [...(action.key && isCharacter(action.key) ? [action.key] : []), ...keys].join(', '),
    }));
    const title = this.state.frame.activeRow?.label ?? 'Actions';
    const answer = await ask(this.screens, { kind: 'select', title, choices });
    const chosen = bindings.find((_binding, index) => String(index) === answer);
    if (chosen && this.screens.has(this)) this.run(chosen);
  }

  private underneath(): Underneath {
    const { acted, navigation } = this;
    const others = bind(acted?.row, []).filter(({ action }) => action.id !== acted?.action.id);
    return {
      breadcrumb: navigation.breadcrumb,
      bindings: others.filter(({ action }) => action.role !== 'preview'),
      run: (binding) => this.run(binding),
      close: () => navigation.close(),
    };
  }
}
