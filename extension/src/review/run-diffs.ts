import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import { changedText } from '../../../common/src/protocol/catalog/review';
import type { RunDiff } from '../../../common/src/protocol/interaction';
import { ownedQuery, ownerOf, RUN_SCHEME, type RunSide, runSideOf } from '../editor/schemes';
import { allTabs } from '../editor/tabs';
import { setContext } from '../quick-pick/when-context';

/** Shows runs in VS Code's multi-file diff. Each text is fetched from pi when VS Code wants it. */
export class RunDiffs implements vscode.Disposable {
  private readonly shown = new Map<string, { link: Link; run: number }>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly pis: RunningPis) {
    const update = (): void => setContext('piPalette.reviewing', this.active !== undefined);
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(RUN_SCHEME, {
        provideTextDocumentContent: (uri) => this.fetch(uri),
      }),
      vscode.window.tabGroups.onDidChangeTabs(update),
      vscode.window.tabGroups.onDidChangeTabGroups(update),
    );
  }

  /** The run in the active tab. The stable API tells nothing of a multi-file diff but its label. */
  get active(): { link: Link; run: number } | undefined {
    const label = vscode.window.tabGroups.activeTabGroup.activeTab?.label ?? '';
    return this.shown.get(label) ?? this.shown.get(label.replace(/ \([^(]*\)$/, ''));
  }

  async show(link: Link, { run, title, files }: RunDiff): Promise<void> {
    // Makes each opening's documents its own, since a run under way goes on changing.
    const opening = Date.now();
    const resources = files.map(({ path, label, mark, status }) => {
      // The header of a file shows its folder, which is the only place for a mark.
      const shownPath = `/${mark ? `[${mark}]/` : ''}${label.replace(/^\//, '')}`;
      const uri = (side: 'before' | 'after'): vscode.Uri => {
        const query = ownedQuery(
          link.record.id,
          JSON.stringify({ opening, args: { run, path, side } satisfies RunSide }),
        );
        return vscode.Uri.from({ scheme: RUN_SCHEME, path: shownPath, query });
      };
      return [
        uri('after'),
        status === 'added' ? undefined : uri('before'),
        status === 'deleted' ? undefined : uri('after'),
      ];
    });
    const label = this.pis.named(link, title);
    const outdated = allTabs().filter((tab) => this.shown.has(label) && tab.label.startsWith(`${label} (`));
    this.shown.set(label, { link, run });
    await vscode.window.tabGroups.close(outdated, true);
    await vscode.commands.executeCommand('vscode.changes', label, resources);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async fetch(uri: vscode.Uri): Promise<string> {
    const [id, args] = [ownerOf(uri), runSideOf(uri)];
    const { pis } = this;
    const find = (): Link | undefined => pis.all.find((pi) => pi.id === id)?.link;
    if (!find()) await pis.refresh();
    const link = find();
    if (!link) throw new Error('The pi that made this change has gone.');
    return (await link.run({ action: changedText.id, args })).document?.text ?? '';
  }
}
