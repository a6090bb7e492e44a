import * as vscode from 'vscode';
import type { RunningPi } from '../../common/src/client/running-pis';
import { type ArgsOf, catalog, type CommandId } from '../../common/src/protocol/catalog';
import { Cancelled, validate } from '../../common/src/protocol/errors';
import { tildePath } from '../../common/src/storage/paths';
import { concerns } from './connection/concern';
import { editorHandlers } from './editor/commands';
import { notify, notifyError } from './quick-pick/notices';
import type { Services } from './services';
import { installBridge, uninstallBridge } from './setup/install';

/** `'bridge'` hands the command to the bridge's action of the same name. */
type Handlers = {
  [Id in CommandId]: 'bridge' | ((args: ArgsOf<(typeof catalog)[Id]>, clicked: unknown[]) => Promise<unknown>);
};

function handlers(services: Services): Handlers {
  const { targeting, terminals, launcher, bridge, review } = services;
  const focus = ({ link, cwd }: RunningPi): void => {
    if (!terminals.focus(link))
      notify(`pi (pid ${link.record.pid}, in ${tildePath(cwd)}) runs outside this window's terminals.`);
  };

  return {
    ...editorHandlers(services),
    open: 'bridge',
    models: 'bridge',
    thinking: 'bridge',
    sessions: 'bridge',
    newSession: 'bridge',
    compact: 'bridge',
    saveDraft: 'bridge',
    restoreDraft: 'bridge',
    drafts: 'bridge',
    stash: 'bridge',
    stashPrompt: 'bridge',
    removed: 'bridge',
    send: async (args) => services.presenter.run((await targeting.resolveForMessage()).link, 'send', args),
    abort: 'bridge',
    settings: 'bridge',
    capabilities: 'bridge',
    allSessions: 'bridge',
    renameSession: 'bridge',
    sessionInfo: 'bridge',
    exportSession: 'bridge',
    copyReply: 'bridge',
    fork: 'bridge',
    clone: 'bridge',
    tree: 'bridge',
    reload: 'bridge',
    piSettings: 'bridge',
    packages: 'bridge',
    run: 'bridge',
    queue: 'bridge',
    copyEditor: 'bridge',
    async answer() {
      await targeting.ready();
      const candidates = [targeting.current, ...services.pis.all.filter(({ link }) => concerns(services, link))];
      const waiting = candidates.find((pi) => pi?.state.dialog && !pi.isSuspended);
      const pi = waiting ?? (await targeting.resolve());
      if (pi.state.dialog && pi.state.dialog.question === undefined) focus(pi);
      else services.dialogs.open(pi);
    },
    review: (args) => review.open(args),
    reviewRuns: 'bridge',
    revertFile: (args) => review.revert('revertFile', args),
    revertRun: (args) => review.revert('revertRun', args),
    undoRevert: (args) => review.revert('undoRevert', args),
    showEdit: (_args, [clicked]) => review.approvals.show(clicked),
    acceptEdit: (_args, [clicked]) => review.approvals.accept(clicked),
    rejectEdit: ({ reason }, [clicked]) => review.approvals.reject(clicked, reason),
    allowTool: (_args, [clicked]) => review.approvals.accept(clicked, { allowTool: true }),
    selectTarget: () => targeting.select(),
    doctor: async () => (await import('./setup/doctor')).showDoctor(services.presenter.previews),
    start: () => launcher.start(),
    focus: async () => focus(await targeting.resolve()),
    async installBridge() {
      await installBridge(bridge);
      notify('Every pi now loads the bridge. In one that is already running, type /reload.');
    },
    async uninstallBridge() {
      await uninstallBridge(bridge);
      notify('pi no longer loads the bridge by itself.');
    },
  };
}

/** Menus pass what was clicked, as an instance of some class or a terminal. Only a plain value is a keybinding's `args`. */
function isFromMenu(first: unknown): boolean {
  return (
    typeof first === 'object' &&
    first !== null &&
    !Array.isArray(first) &&
    (Object.getPrototypeOf(first) !== Object.prototype || 'processId' in first)
  );
}

export function registerCommands(services: Services): vscode.Disposable {
  const table = handlers(services);
  const run = async (id: CommandId, received: unknown[]): Promise<void> => {
    try {
      const [given, clicked] = isFromMenu(received[0]) ? [{}, received] : [received[0] ?? {}, []];
      const args = validate(catalog[id].args, given, `Bad arguments for piPalette.${id}`);
      const handler = table[id];
      await (handler === 'bridge' ? services.forward(id, args) : handler(args, clicked));
    } catch (error) {
      if (!(error instanceof Cancelled)) notifyError(error);
    }
  };
  return vscode.Disposable.from(
    ...(Object.keys(catalog) as CommandId[]).map((id) =>
      vscode.commands.registerCommand(`piPalette.${id}`, (...received: unknown[]) => run(id, received)),
    ),
    // Only a keybinding's `when` clause can tell for certain where the focus is.
    ...(['terminal', 'editor'] as const).map((place) =>
      vscode.commands.registerCommand(
        place === 'terminal' ? 'piPalette.fromTerminal' : 'piPalette.fromEditor',
        (id: CommandId) => {
          services.terminals.noteUse(place);
          return run(id, []);
        },
      ),
    ),
  );
}
