import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import { oneLine, plural } from '../../../common/src/protocol/text';
import { tildePath } from '../../../common/src/storage/paths';
import { concerns, folderOf, type Window } from '../connection/concern';
import { literal } from '../quick-pick/literal';

export const REVIEW_COUNTED = 'piPalette.reviewCounted';

/** The status bar's count of changed files: the target's, or else that of the last pi here to change any. */
export class ChangeCount implements vscode.Disposable {
  /** The pi that the count belongs to. */
  shown: Link | undefined;
  private readonly counts = new Map<Link, number>();
  private item: vscode.StatusBarItem | undefined;

  constructor(private readonly window: Window) {}

  set(link: Link, files: number): void {
    this.counts.delete(link);
    if (files > 0) this.counts.set(link, files);
    this.update();
  }

  readonly update = (): void => {
    const links = [...this.counts.keys()].filter((link) => concerns(this.window, link));
    this.shown = links.find((link) => link === this.window.targeting.current?.link) ?? links.at(-1);
    if (!this.shown) {
      this.item?.hide();
      return;
    }
    const item = (this.item ??= vscode.window.createStatusBarItem('piPalette.changes', vscode.StatusBarAlignment.Left));
    item.name = 'Pi Palette: Changed Files';
    item.command = REVIEW_COUNTED;
    const count = `${plural(this.counts.get(this.shown) ?? 0, 'file')} changed`;
    item.text = `$(diff-multiple) ${literal(this.window.pis.named(this.shown, count))}`;
    item.tooltip = literal(oneLine(`Review the last run of pi in ${tildePath(folderOf(this.window, this.shown))}`));
    item.show();
  };

  dispose(): void {
    this.item?.dispose();
  }
}
