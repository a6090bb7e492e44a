import * as vscode from 'vscode';
import type { Link } from '../../../pi-bridge/src/client/link';
import type { Proposal, Verdict } from '../../../pi-bridge/src/protocol/review';
import { ask } from '../quick-pick/ask';
import { literal } from '../quick-pick/literal';
import { notifyError } from '../quick-pick/notices';
import { setContext } from '../quick-pick/when-context';
import { ProposalFiles } from './proposal-files';
import { ProposalView } from './proposal-view';

interface Pending {
  link: Link;
  view: ProposalView;
  withdrawn: AbortSignal;
  decide: (verdict: Verdict | null) => void;
}

const BUTTONS = [
  { command: 'showEdit', text: (name: string) => `$(diff) pi proposes ${name}`, tooltip: 'Show the diff' },
  { command: 'acceptEdit', text: () => '$(check) Accept', tooltip: 'Let pi write it' },
  { command: 'rejectEdit', text: () => '$(close) Reject', tooltip: 'Refuse it, with a reason' },
];

/** The edits that wait for approval in this window. Only Accept approves one: saving and closing decide nothing. */
export class Approvals implements vscode.Disposable {
  private readonly files: ProposalFiles;
  private pending: Pending[] = [];
  private buttons: vscode.StatusBarItem[] = [];
  /** One diff closes before the next opens, so that editor groups do not pile up. */
  private screen: Promise<void> = Promise.resolve();

  constructor(storage: vscode.Memento) {
    this.files = new ProposalFiles(storage);
  }

  has(link: Link): boolean {
    return this.pending.some((pending) => pending.link === link);
  }

  async ask(link: Link, proposal: Proposal, withdrawn: AbortSignal): Promise<Verdict | null> {
    if (withdrawn.aborted) return null;
    const view = new ProposalView(this.files, proposal);
    const verdict = await new Promise<Verdict | null>((decide) => {
      withdrawn.addEventListener('abort', () => decide(null));
      this.setPending([...this.pending, { link, view, withdrawn, decide }]);
      this.screen = this.screen.then(() => view.show(true)).catch(notifyError);
    });
    this.setPending(this.pending.filter((pending) => pending.view !== view));
    this.screen = this.screen.then(() => view.close(verdict?.accept ? verdict.text : undefined)).catch(notifyError);
    return verdict;
  }

  show(clicked: unknown): Promise<void> {
    return this.meant(clicked).view.show(false);
  }

  accept(clicked: unknown): Promise<void> {
    const { view, decide } = this.meant(clicked);
    decide({ accept: true, text: view.editedText });
    return Promise.resolve();
  }

  async reject(clicked: unknown, given: string | undefined): Promise<void> {
    const { view, withdrawn, decide } = this.meant(clicked);
    const question = { title: `Reject the edit of ${view.name}`, placeholder: 'Why? The model is told. Optional.' };
    const reason = given ?? (await ask({ kind: 'input', ...question }, withdrawn));
    if (reason !== null) decide({ accept: false, reason });
  }

  dispose(): void {
    this.setPending([]);
    this.files.dispose();
  }

  /** The edit whose button was clicked, or whose diff is active, or else the only one. */
  private meant(clicked: unknown): Pending {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    const only = this.pending.length === 1 ? this.pending[0] : undefined;
    const meant =
      clicked instanceof vscode.Uri
        ? this.pending.find(({ view }) => view.after.query === clicked.query)
        : (this.pending.find(({ view }) => activeTab && view.tabs.includes(activeTab)) ?? only);
    if (meant) return meant;
    const isUnclear = this.pending.length > 1 && !clicked;
    throw new Error(
      isUnclear ? 'Several edits wait. Go to the diff of one first.' : 'No such edit waits for approval.',
    );
  }

  private setPending(pending: Pending[]): void {
    this.pending = pending;
    setContext('piPalette.editWaits', pending.length > 0);
    for (const button of this.buttons) button.dispose();
    const view = pending[0]?.view;
    this.buttons = (view ? BUTTONS : []).map(({ command, text, tooltip }, index) => {
      const item = vscode.window.createStatusBarItem(
        `piPalette.${command}`,
        vscode.StatusBarAlignment.Left,
        -1 - index,
      );
      item.name = 'Pi Palette: Proposed Edit';
      item.text = text(literal(view?.name ?? ''));
      item.tooltip = tooltip;
      item.command = { command: `piPalette.${command}`, title: tooltip, arguments: [view?.after] };
      item.show();
      return item;
    });
  }
}
