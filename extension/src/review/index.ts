import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import { askApproval, lastRunChanged } from '../../../common/src/protocol/review';
import { concerns } from '../connection/concern';
import type { Targeting } from '../connection/targeting';
import type { Terminals } from '../connection/terminals';
import { notifyError } from '../quick-pick/notices';
import type { Presenter } from '../quick-pick/presenter';
import { Approvals } from './approvals';
import { Attention } from './attention';
import { ChangeCount, REVIEW_COUNTED } from './change-count';
import { warnOfConflicts } from './conflicts';
import { RunDiffs } from './run-diffs';

interface Parts {
  pis: RunningPis;
  terminals: Terminals;
  targeting: Targeting;
  presenter: Presenter;
  forward: (action: string, args: unknown) => Promise<void>;
}

/** What this window shows of the changes that pi makes and proposes. */
export class Review implements vscode.Disposable {
  readonly approvals: Approvals;
  private readonly diffs: RunDiffs;
  private readonly count: ChangeCount;
  private readonly attention: Attention;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly window: Parts,
    storage: vscode.Memento,
  ) {
    const { pis, terminals, targeting, presenter } = window;
    const review = (link: Link): Promise<void> => this.runIn(link, 'review', {});
    this.approvals = new Approvals(pis, storage);
    this.diffs = new RunDiffs(pis);
    this.count = new ChangeCount(window);
    this.attention = new Attention(window, (link) => this.approvals.isShowing(link), review);
    pis.on('connected', (link) => this.listenTo(link));
    pis.on('change', this.count.update).on('change', this.attention.update);
    this.subscriptions = vscode.Disposable.from(
      this.approvals,
      this.diffs,
      this.count,
      this.attention,
      presenter.onDiff(({ link, diff }) => this.diffs.show(link, diff).catch(notifyError)),
      terminals.onDidChange(this.count.update),
      targeting.onDidChange(this.count.update),
      vscode.window.onDidChangeActiveTextEditor(this.count.update),
      vscode.commands.registerCommand(
        REVIEW_COUNTED,
        () => this.count.shown && review(this.count.shown).catch(notifyError),
      ),
    );
  }

  /** Unless a pi is pinned, the run that the status bar counts. */
  async open(args: { run?: number }): Promise<void> {
    const { shown } = this.count;
    const isCounted = shown && args.run === undefined && this.window.targeting.pinnedId === undefined;
    await (isCounted ? this.runIn(shown, 'review', args) : this.window.forward('review', args));
  }

  /** With a run's diff in the active tab, a revert is about that run and its pi, whichever pi is the target. */
  async revert(action: 'revertRun' | 'revertFile' | 'undoRevert', args: { run?: number }): Promise<void> {
    const { active } = this.diffs;
    if (!active) await this.window.forward(action, args);
    else await this.runIn(active.link, action, action === 'undoRevert' ? args : { run: active.run, ...args });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async runIn(link: Link, action: string, args: object): Promise<void> {
    if (link.channel.closed.aborted) throw new Error('The pi that made these changes has gone.');
    await this.window.presenter.run(link, action, args);
  }

  private listenTo(link: Link): void {
    const { channel } = link;
    warnOfConflicts(this.window.pis, link);
    channel.onNotification(lastRunChanged, ({ files, ended, problem }) => {
      this.count.set(link, files);
      if (ended && ended !== 'stopped') this.attention.finished(link, ended, files, problem);
    });
    channel.closed.addEventListener('abort', () => this.count.set(link, 0));
    channel.onRequest(askApproval, async (proposal, withdrawn) => {
      // A window that has just attached does not know yet where this pi runs.
      await this.window.targeting.ready();
      return concerns(this.window, link) ? this.approvals.ask(link, proposal, withdrawn) : null;
    });
  }
}
