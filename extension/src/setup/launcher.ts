import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { RunningPi, RunningPis } from '../../../common/src/client/running-pis';
import { Cancelled } from '../../../common/src/protocol/errors';
import type { Terminals } from '../connection/terminals';
import type { LastEditor } from '../editor/last-editor';
import { lastCommandIn } from '../editor/shell-commands';
import { offer, showProgress } from '../quick-pick/notices';
import type { BridgeCopy } from './bridge-copy';
import { installBridge } from './install';
import { piCommandLine, PiNotFound, runPi } from './pi-command';
import { shellFor } from './shell';

const LAUNCH_ID = 'PI_PALETTE_LAUNCH';

/** Gets a pi running with the bridge. */
export class PiLauncher implements vscode.Disposable {
  /** Used once each. A terminal that comes back after a window reload must not be typed into again. */
  private readonly commandLines = new Map<string, string>();
  /** Fires when what a wait looks for may have happened. */
  private readonly progress = new vscode.EventEmitter<void>();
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

      terminal.show();
      this.terminals.noteUse('terminal');
    }),
  );

  constructor(
    private readonly pis: RunningPis,
    private readonly terminals: Terminals,
    private readonly editors: LastEditor,
    private readonly bridge: BridgeCopy,
  ) {}

  async start(): Promise<void> {
    await this.launch().found;
  }

  /** By default in the workspace folder of the active file. */
  async startAndWait(folder?: string): Promise<RunningPi> {
    const { opened, found } = this.launch(folder);
    let problem: unknown;
    found.catch((error: unknown) => {
      problem = error;
      this.progress.fire();
    });
    const terminal = await opened;
    return this.waitFor('Starting pi', () => {
      if (problem instanceof Error) throw problem;
      if (terminal.exitStatus) throw new Cancelled();
      const pi = this.terminals.piIn(terminal, this.pis.all);
      if (!pi && lastCommandIn(terminal)?.isRunning === false)
        throw new Error('pi ended as it started. Its terminal says why.');
      return pi;
    });
  }

  /** For a command that found no pi. Resolves, once there is one, with the pi if it was started for the command. */
  async offerToStart(place?: string): Promise<RunningPi | undefined> {
    const message = ['No pi with the bridge is running.', ...this.pis.problems.values()].join(' ');
    const answer = await offer({ message, level: 'warning' }, 'Start pi', 'Install Bridge');
    if (!answer) throw new Cancelled();
    if (answer === 'Start pi') return this.startAndWait(this.rootOf(place));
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

  /** `found` rejects if there is no pi to start. That is asked meanwhile, so that starting takes no longer. */
  private launch(folder?: string): { opened: Promise<vscode.Terminal>; found: Promise<void> } {
    const opened = this.terminalOptions(folder).then((options) => vscode.window.createTerminal(options));
    const found = opened.then(async () => {
      const problem: unknown = await runPi(['--version']).catch((error: unknown) => error);
      if (problem instanceof PiNotFound) throw problem;
    });
    return { opened, found };
  }

  private rootOf(file = this.editors.file): string | undefined {
    const root = file ? vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) : undefined;
    return (root ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath;
  }

  private async terminalOptions(cwd = this.rootOf()): Promise<vscode.TerminalOptions> {
    // pi can load extensions from the folder that it starts in.
    if (!vscode.workspace.isTrusted) throw new Error('pi is not started in Restricted Mode. Trust this folder first.');
    const id = randomUUID();
    this.commandLines.set(id, piCommandLine(['-e', await this.bridge.update()]));
    // A profile such as tmux may attach to a session in which some other program would get our line.
    const { path } = shellFor(vscode.env.shell);
    const shellPath = path === vscode.env.shell ? undefined : path;
    // The Python extension types its activation line into every terminal that is not created hidden, and pi would submit it.
    return {
      name: 'pi',
      cwd,
      shellPath,
      env: { [LAUNCH_ID]: id },
      iconPath: new vscode.ThemeIcon('sparkle'),
      hideFromUser: true,
    };
  }

  private async waitFor(title: string, find: () => RunningPi | undefined): Promise<RunningPi> {
    const done = new AbortController();
    const fire = (): void => this.progress.fire();
    const subscriptions = vscode.Disposable.from(
      vscode.window.onDidEndTerminalShellExecution(fire),
      this.terminals.onDidChange(fire),
      vscode.window.onDidCloseTerminal(fire),
    );
    this.pis.on('change', fire);
    const cancelled = showProgress(title, done.signal).then(() => Promise.reject(new Cancelled()));
    try {
      for (;;) {
        const pi = find();
        if (pi) return pi;
        await Promise.race([new Promise((resolve) => this.progress.event(resolve)), cancelled]);
      }
    } finally {
      cancelled.then(undefined, () => undefined);
      done.abort();
      subscriptions.dispose();
      this.pis.off('change', fire);
    }
  }
}
