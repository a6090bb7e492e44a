import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import type { Proposal, Verdict } from '../../../common/src/protocol/review';
import { ownedQuery } from '../editor/schemes';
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

/** An Accept this soon after one edit has gone was meant for that one, and not for the next in its place. */
const NEXT_EDIT_MS = 700;

function buttonsFor({ name, proposal: { tool } }: ProposalView): { command: string; text: string; tooltip: string }[] {
  const allow = {
    command: 'allowTool',
    text: '$(check-all) Allow for Session',
    tooltip: 'Accept, and ask no more about this tool',
  };
  return [
    { command: 'showEdit', text: `$(diff) pi proposes ${literal(name)}`, tooltip: 'Show the diff' },
    { command: 'acceptEdit', text: '$(check) Accept', tooltip: 'Let pi write it' },
    ...(tool?.mayAllow ? [allow] : []),
    { command: 'rejectEdit', text: '$(close) Reject', tooltip: 'Refuse it, with a reason' },
  ];
}

/** The edits that wait for approval in this window. Only Accept approves one: saving and closing decide nothing. */
export class Approvals implements vscode.Disposable {
  private readonly files: ProposalFiles;
  private pending: Pending[] = [];
  private buttons: vscode.StatusBarItem[] = [];
  /** One diff closes before the next opens, so that editor groups do not pile up. */
  private screen: Promise<void> = Promise.resolve();

  private isDisposed = false;
  private lastEndedAt = 0;
  /** The edit that the buttons stand for. */
  private buttonsAreFor: Pending | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(() => this.showButtons()),
    vscode.window.tabGroups.onDidChangeTabGroups(() => this.showButtons()),
  );

  constructor(
    private readonly pis: RunningPis,
    storage: vscode.Memento,
  ) {
    this.files = new ProposalFiles(storage);
  }

  /** Whether that pi's edit is the one that is being shown. The others wait their turn. */
  isShowing(link: Link): boolean {
    return this.pending[0]?.link === link;
  }

  async ask(link: Link, proposal: Proposal, withdrawn: AbortSignal): Promise<Verdict | null> {
    if (withdrawn.aborted) return null;
    const owned = { ...proposal, id: ownedQuery(link.record.id, proposal.id) };
    const view = new ProposalView(this.files, owned, (text) => this.pis.named(link, text));
    const verdict = await new Promise<Verdict | null>((decide) => {
      withdrawn.addEventListener('abort', () => decide(null));
      this.setPending([...this.pending, { link, view, withdrawn, decide }]);
      // Its diff must not cover one that is being read.
      if (this.pending.length === 1) this.screen = this.screen.then(() => view.show(true)).catch(notifyError);
    });
    // The window is reloading, and will be asked again.
    if (this.isDisposed) return null;
    this.lastEndedAt = Date.now();
    this.setPending(this.pending.filter((pending) => pending.view !== view));
    this.screen = this.screen
      .then(() => view.close(verdict?.accept ? verdict.text : undefined))
      .then(() => this.pending[0]?.view.show(true))
      .then(() => this.files.forgetClosed(this.pending.map((pending) => pending.view.proposal.id)))
      .catch(notifyError);
    return verdict;
  }

  show(clicked: unknown): Promise<void> {
    return this.meant(clicked).view.show(false);
  }

  async accept(clicked: unknown, { allowTool = false } = {}): Promise<void> {
    if (Date.now() - this.lastEndedAt < NEXT_EDIT_MS) return;
    const { view, decide } = this.meant(clicked);
    decide({ accept: true, text: await view.editedText(), allowTool });
  }

  async reject(clicked: unknown, given: string | undefined): Promise<void> {
    const { view, withdrawn, decide } = this.meant(clicked);
    const question = { title: `Reject the edit of ${view.name}`, placeholder: 'Why? The model is told. Optional.' };
    const reason = given ?? (await ask({ kind: 'input', ...question }, withdrawn, view.named));
    if (reason !== null) decide({ accept: false, reason });
  }

  dispose(): void {
    this.isDisposed = true;
    this.setPending([]);
    this.files.dispose();
    this.subscriptions.dispose();
  }

  /** The edit whose diff is active, or else the only one whose diff shows, or else the only one. */
  private get inFront(): Pending | undefined {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    const showing = this.pending.filter(({ view }) => view.tabs.some(({ isActive }) => isActive));
    const only = [showing, this.pending].find(({ length }) => length === 1)?.[0];
    return showing.find(({ view }) => activeTab && view.tabs.includes(activeTab)) ?? only;
  }

  private meant(clicked: unknown): Pending {
    const meant =
      clicked instanceof vscode.Uri
        ? this.pending.find(({ view }) => view.after.query === clicked.query)
        : this.inFront;
    if (meant) return meant;
    const isUnclear = this.pending.length > 1 && !clicked;
    throw new Error(
      isUnclear ? 'Several edits wait. Go to the diff of one first.' : 'No such edit waits for approval.',
    );
  }

  private setPending(pending: Pending[]): void {
    this.pending = pending;
    setContext('piPalette.editWaits', pending.length > 0);
    setContext(
      'piPalette.toolWaits',
      pending.some(({ view }) => view.proposal.tool?.mayAllow),
    );
    this.showButtons();
  }

  private showButtons(): void {
    const wanted = this.inFront ?? this.pending[0];
    if (wanted === this.buttonsAreFor) return;
    this.buttonsAreFor = wanted;
    for (const button of this.buttons) button.dispose();
    const { view, link } = wanted ?? {};
    const name = link && this.pis.nameOf(link);
    this.buttons = (view ? buttonsFor(view) : []).map(({ command, text, tooltip }, index) => {
      const item = vscode.window.createStatusBarItem(
        `piPalette.${command}`,
        vscode.StatusBarAlignment.Left,
        -1 - index,
      );
      item.name = 'Pi Palette: Proposed Edit';
      item.text = name ? text.replace(' ', () => ` ${literal(name)}: `) : text;
      item.tooltip = tooltip;
      item.command = { command: `piPalette.${command}`, title: tooltip, arguments: [view?.after] };
      item.show();
      return item;
    });
  }
}
