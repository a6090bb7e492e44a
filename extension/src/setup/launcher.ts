import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { RunningPi, RunningPis } from '../../../pi-bridge/src/client/running-pis';
import { Cancelled } from '../../../pi-bridge/src/protocol/errors';
import type { Terminals } from '../connection/terminals';
import type { LastEditor } from '../editor/last-editor';
import { offer, showProgress } from '../quick-pick/notices';
import type { BridgeCopy } from './bridge-copy';
import { installBridge } from './install';
import { piCommandLine } from './pi-command';

const LAUNCH_ID = 'PI_PALETTE_LAUNCH';

/** Gets a pi running with the bridge. */
export class PiLauncher implements vscode.Disposable {
  /** Used once each. A terminal that comes back after a window reload must not be typed into again. */
  private readonly commandLines = new Map<string, string>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.registerTerminalProfileProvider('piPalette.terminal', {
      provideTerminalProfile: async () => new vscode.TerminalProfile(await this.terminalOptions()),
    }),
    vscode.window.onDidOpenTerminal((terminal) => {
      const id = (terminal.creationOptions as vscode.TerminalOptions).env?.[LAUNCH_ID] ?? '';
      const line = this.commandLines.get(id);
      this.commandLines.delete(id);
      if (!line) return;
      terminal.sendText(line);
      // VS Code does not reveal a terminal that it made from a contributed profile.
      terminal.show();
    }),
  );

  constructor(
    private readonly pis: RunningPis,
    private readonly terminals: Terminals,
    private readonly editors: LastEditor,
    private readonly bridge: BridgeCopy,
  ) {}

  async start(): Promise<vscode.Terminal> {
    return vscode.window.createTerminal(await this.terminalOptions());
  }

  async startAndWait(): Promise<RunningPi> {
    const terminal = await this.start();
    return this.waitFor('Starting pi', () => {
      if (terminal.exitStatus) throw new Cancelled();
      return this.pis.all.find(({ link }) => this.terminals.of(link) === terminal);
    });
  }

  /** For a command that found no pi. Resolves, once there is one, with the pi if it was started for the command. */
  async offerToStart(): Promise<RunningPi | undefined> {
    const message = ['No pi with the bridge is running.', ...this.pis.problems.values()].join(' ');
    const answer = await offer({ message, level: 'warning' }, 'Start pi', 'Install Bridge');
    if (!answer) throw new Cancelled();
    if (answer === 'Start pi') return this.startAndWait();
    await installBridge(this.bridge);
    // We cannot type it for them: pi's editor may hold half a prompt, which /reload would then submit.
    await this.waitFor(
      'The bridge is installed. Type /reload in your running pi, or start one.',
      () => this.pis.all[0],
    );
    return undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async terminalOptions(): Promise<vscode.TerminalOptions> {
    // pi can load extensions from the folder that it starts in.
    if (!vscode.workspace.isTrusted) throw new Error('pi is not started in Restricted Mode. Trust this folder first.');
    const id = randomUUID();
    this.commandLines.set(id, piCommandLine(['-e', await this.bridge.update()]));
    const { file } = this.editors;
    const root = file ? vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) : undefined;
    const cwd = (root ?? vscode.workspace.workspaceFolders?.[0])?.uri;
    return { name: 'pi', cwd, env: { [LAUNCH_ID]: id }, iconPath: new vscode.ThemeIcon('sparkle') };
  }

  private async waitFor(title: string, find: () => RunningPi | undefined): Promise<RunningPi> {
    const done = new AbortController();
    const changes = new vscode.EventEmitter<void>();
    const fire = (): void => changes.fire();
    const subscriptions = vscode.Disposable.from(
      changes,
      this.terminals.onDidChange(fire),
      vscode.window.onDidCloseTerminal(fire),
    );
    this.pis.on('change', fire);
    const cancelled = showProgress(title, done.signal).then(() => Promise.reject(new Cancelled()));
    try {
      for (;;) {
        const pi = find();
        if (pi) return pi;
        await Promise.race([new Promise((resolve) => changes.event(resolve)), cancelled]);
      }
    } finally {
      cancelled.then(undefined, () => undefined);
      done.abort();
      subscriptions.dispose();
      this.pis.off('change', fire);
    }
  }
}
