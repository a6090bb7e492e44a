import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import { type Display, Navigation } from '../../../common/src/client/navigation';
import type { PageFrame } from '../../../common/src/client/page-frame';
import { messageOf } from '../../../common/src/protocol/errors';
import type { Outcome } from '../../../common/src/protocol/interaction';
import { isAsking } from './ask';
import { type ActionButton, buttonsFor, type Item, itemsFor } from './items';
import { notify } from './notices';
import { setContext } from './when-context';

type QuickPick = vscode.QuickPick<Item>;

/** Draws the palette's pages in one quick pick, which stays bound to one pi. */
export class Picker implements Display {
  readonly navigation: Navigation;
  private readonly pick = vscode.window.createQuickPick<Item>();
  private readonly drawn = new Map<string, string>();
  private drawnFrame: PageFrame | undefined;
  private visible = false;
  /** The event for our own `hide` can arrive after the next page is already showing. */
  private hiding = false;

  constructor(
    readonly link: Link,
    private readonly named: (text: string) => string,
    readonly present: (outcome: Outcome) => void,
    private readonly onDispose: () => void,
  ) {
    const navigation = (this.navigation = new Navigation(link, this));
    const { pick } = this;
    // Not in the stable typings, but honoured without a proposal. Without it VS Code re-sorts our ranking.
    Object.assign(pick, { sortByLabel: false, matchOnDescription: true, matchOnDetail: true });
    pick.onDidChangeValue((value) => {
      navigation.setQuery(value);
      this.updateKeys();
    });
    pick.onDidChangeActive(([item]) => {
      this.activate(item);
      this.updateKeys();
    });
    pick.onDidAccept(() => this.accept());
    pick.onDidTriggerItemButton(({ item, button }) => void navigation.act((button as ActionButton).action, item.row));
    pick.onDidTriggerButton((button) => {
      if (button === vscode.QuickInputButtons.Back) navigation.back();
      else void navigation.act((button as ActionButton).action);
    });
    pick.onDidHide(() => {
      const wasOurs = this.hiding;
      this.hiding = false;
      if (wasOurs) return;
      const dismissed = this.visible && !isAsking();
      this.visible = false;
      this.updateKeys();
      if (dismissed) navigation.close();
    });
    link.channel.closed.addEventListener('abort', this.disconnected);
  }

  draw(frame: PageFrame): void {
    const { pick, navigation } = this;
    const { result } = frame;
    if (frame !== this.drawnFrame || !this.visible) this.drawn.clear();
    if (frame !== this.drawnFrame) pick.value = frame.query;
    this.drawnFrame = frame;
    this.set('title', this.named(navigation.breadcrumb.join(' › ')));
    this.set('placeholder', result?.placeholder);
    this.set('ignoreFocusOut', result?.takesText ?? false);
    this.set('busy', result?.loading ?? true);
    const back = navigation.canGoBack ? [vscode.QuickInputButtons.Back] : [];
    this.set('buttons', [...back, ...buttonsFor(result?.actions ?? [])]);
    this.set('keepScrollPosition', frame.activeIndex > 0);
    this.set('items', itemsFor(frame));
    pick.activeItems = pick.items.filter(({ index }) => index === frame.activeIndex);
    if (!this.visible) pick.show();
    this.visible = true;
    this.updateKeys();
  }

  hide(): void {
    this.hiding ||= this.visible;
    this.visible = false;
    this.pick.hide();
    this.updateKeys();
  }

  fail(error: unknown): void {
    notify(this.named(messageOf(error)), 'error');
  }

  dispose(): void {
    this.link.channel.closed.removeEventListener('abort', this.disconnected);
    this.hide();
    this.pick.dispose();
    this.onDispose();
  }

  /** VS Code lays the quick pick out anew for each property that is set, even to the value that it has. */
  private set<Key extends keyof QuickPick>(key: Key, value: QuickPick[Key]): void {
    const serialised = JSON.stringify([value]);
    if (this.drawn.get(key) !== serialised) this.pick[key] = value;
    this.drawn.set(key, serialised);
  }

  private readonly disconnected = (): void => {
    if (this.visible) this.fail('The pi that this picker belongs to has gone.');
    this.navigation.close();
  };

  /** While a search is under way the items are the previous query's, and say nothing about the next rows. */
  private activate(item: Item | undefined): void {
    const { frame } = this.navigation;
    if (frame && item?.index !== undefined && !frame.isSearching) frame.activeIndex = item.index;
  }

  private accept(): void {
    const { frame } = this.navigation;
    const [item] = this.pick.selectedItems;
    if (frame?.isSearching || item?.row) {
      this.activate(item);
      void this.navigation.choose('primary');
    } else if (frame && item?.showsMore) {
      frame.activeIndex = frame.rows.length;
      frame.showMore();
    }
  }

  private updateKeys(): void {
    const { frame, canGoBack } = this.navigation;
    setContext('piPalette.pickerOpen', this.visible);
    setContext('piPalette.pickerCanGoBack', this.visible && canGoBack && frame?.query === '');
  }
}
