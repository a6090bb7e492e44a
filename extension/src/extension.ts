import * as vscode from 'vscode';
import { messageOf } from '../../common/src/protocol/errors';
import { registerCommands } from './commands';
import { StatusBar } from './connection/status-bar';
import { registerQuickFix } from './editor/quick-fix';
import { serveWindow } from './editor/serve';
import { noteCommands } from './editor/shell-commands';
import { notifyError } from './quick-pick/notices';
import { rescueFromLastWindow } from './quick-pick/unsent-text';
import { setContext } from './quick-pick/when-context';
import { createServices } from './services';
import { putCliOnPath } from './setup/cli-on-path';

export function activate(context: vscode.ExtensionContext): void {
  const services = createServices(context);
  const { pis, terminals, targeting, presenter, bridge } = services;
  const log = vscode.window.createOutputChannel('Pi Palette', { log: true });
  const statusBar = new StatusBar(pis, targeting);

  pis.on('change', statusBar.update).on('change', services.dialogs.resume);
  const refresh = (): void => void pis.refresh();
  pis.on('problem', (message) => log.warn(message));
  pis.on('connected', (link) => {
    log.info(`Connected to pi (pid ${link.record.pid}, bridge ${link.record.version})`);
    terminals.track(link);
    presenter.listenTo(link);
    services.dialogs.listenTo(link);
    serveWindow(services, link);
  });
  context.subscriptions.push(
    log,
    statusBar,
    registerCommands(services),
    registerQuickFix(),
    noteCommands(),
    // These follow a Ctrl+Z, of which pi itself cannot tell.
    vscode.window.onDidEndTerminalShellExecution(refresh),
    vscode.window.onDidChangeWindowState(refresh),
    vscode.window.tabGroups.onDidChangeTabs(services.dialogs.resume),
    terminals.onDidChange(statusBar.update),
    targeting.onDidChange(statusBar.update),
    vscode.window.onDidChangeActiveTextEditor(statusBar.update),
    vscode.workspace.onDidChangeWorkspaceFolders(statusBar.update),
  );

  // Cursor keeps Ctrl+K for itself, and starts its chords with Ctrl+M.
  setContext('piPalette.inCursor', /^cursor/i.test(vscode.env.appName));
  void pis.refresh();
  rescueFromLastWindow(context).catch(notifyError);
  putCliOnPath(context.environmentVariableCollection, bridge).catch((error: unknown) =>
    log.error(`Cannot update the bridge: ${messageOf(error)}`),
  );
}
