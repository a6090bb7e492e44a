import * as vscode from 'vscode';
import { ancestorsOf } from '../../../common/src/client/ancestors';
import type { Link } from '../../../common/src/client/link';
import type { RunningPi } from '../../../common/src/client/running-pis';
import { terminalUsed } from '../../../common/src/protocol/methods';

const RESTORING_MS = 3000;

/** Which integrated terminal each pi runs in, and whether the user is in the active one. */
export class Terminals implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly ancestors = new WeakMap<Link, number[]>();
  private readonly shellPids = new WeakMap<vscode.Terminal, number>();
  private readonly openedAt = new WeakMap<vscode.Terminal, number>();
  private lookups: Promise<unknown> = Promise.resolve();
  private lastUsedTerminal = false;
  /** The last active one first. */
  private recent = vscode.window.activeTerminal ? [vscode.window.activeTerminal] : [];
  private readonly subscriptions: vscode.Disposable;

  constructor() {
    const { window } = vscode;
    for (const terminal of window.terminals) void this.learnOf(terminal);
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      window.onDidOpenTerminal((terminal) => this.learnOf(terminal)),
      window.onDidChangeActiveTerminal((terminal) => {
        // One that has only just appeared may have been restored by a reload, with the focus elsewhere.
        const isSwitch =
          terminal !== undefined && Date.now() - (this.openedAt.get(terminal) ?? Date.now()) > RESTORING_MS;
        if (isSwitch || !terminal) this.lastUsedTerminal = isSwitch;
        if (terminal)
          this.recent = [terminal, ...this.recent.filter((other) => other !== terminal && !other.exitStatus)];
        this.changes.fire();
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.noteUse('editor');
      }),
      window.onDidChangeTextEditorSelection(({ kind }) => {
        if (kind !== undefined) this.noteUse('editor');
      }),
    );
  }

  /** VS Code has no API for terminal focus. This says where the user last acted. */
  get activeHasFocus(): boolean {
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
    return this.lastUsedTerminal || tab?.input instanceof vscode.TabInputTerminal;
  }

  noteUse(place: 'terminal' | 'editor'): void {
    if (this.lastUsedTerminal === (place === 'terminal')) return;
    this.lastUsedTerminal = place === 'terminal';
    this.changes.fire();
  }

  track(link: Link): void {
    const lookup = ancestorsOf(link.record.pid).then((pids) => {
      this.ancestors.set(link, pids);
      this.changes.fire();
    });
    this.lookups = this.lookups.then(() => lookup);
    link.channel.onNotification(terminalUsed, () => {
      if (this.isInActiveTerminal(link)) this.noteUse('terminal');
    });
  }

  /** Resolves when the terminal of every tracked pi is known. */
  async located(): Promise<void> {
    await this.lookups;
  }

  of(link: Link): vscode.Terminal | undefined {
    const ancestors = this.ancestors.get(link) ?? [];
    return vscode.window.terminals.find((terminal) => ancestors.includes(this.shellPids.get(terminal) ?? -1));
  }

  /** The one that the user can type in. A suspended pi has given its terminal back to the shell. */
  piIn(terminal: vscode.Terminal | undefined, pis: RunningPi[]): RunningPi | undefined {
    return terminal && pis.find(({ link, isSuspended }) => !isSuspended && this.of(link) === terminal);
  }

  /** Those that run in this window's terminals, the last used first. */
  byLastUse(pis: RunningPi[]): RunningPi[] {
    return this.recent.flatMap((terminal) => this.piIn(terminal, pis) ?? []);
  }

  isInActiveTerminal(link: Link): boolean {
    const { activeTerminal } = vscode.window;
    return activeTerminal !== undefined && this.of(link) === activeTerminal;
  }

  /** False for a pi that runs outside this window's terminals. */
  focus(link: Link): boolean {
    const terminal = this.of(link);
    terminal?.show();
    if (terminal) this.noteUse('terminal');
    return terminal !== undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async learnOf(terminal: vscode.Terminal): Promise<void> {
    this.openedAt.set(terminal, Date.now());
    const pid = await terminal.processId;
    if (pid !== undefined) this.shellPids.set(terminal, pid);
    this.changes.fire();
  }
}
