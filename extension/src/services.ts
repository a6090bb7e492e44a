import * as vscode from 'vscode';
import { RunningPis } from '../../common/src/client/running-pis';
import { Targeting } from './connection/targeting';
import { Terminals } from './connection/terminals';
import { LastEditor } from './editor/last-editor';
import { MirroredDialogs } from './quick-pick/mirrored-dialogs';
import { Presenter } from './quick-pick/presenter';
import { Review } from './review';
import { BridgeCopy } from './setup/bridge-copy';
import { PiLauncher } from './setup/launcher';

/** The window's long-lived parts. */
export interface Services {
  pis: RunningPis;
  terminals: Terminals;
  editors: LastEditor;
  bridge: BridgeCopy;
  launcher: PiLauncher;
  targeting: Targeting;
  presenter: Presenter;
  dialogs: MirroredDialogs;
  review: Review;
  /** Runs one of the bridge's actions in the pi for what the user is looking at, and shows the outcome. */
  forward: (action: string, args: unknown) => Promise<void>;
}

export function createServices(context: vscode.ExtensionContext): Services {
  const pis = new RunningPis();
  const terminals = new Terminals();
  const editors = new LastEditor();
  const bridge = new BridgeCopy(context.asAbsolutePath('dist/pi-bridge'));
  const launcher = new PiLauncher(pis, terminals, editors, bridge);
  const targeting = new Targeting(pis, terminals, editors, launcher, context.workspaceState);
  const presenter = new Presenter(
    pis,
    editors,
    context.workspaceState,
    (link) => vscode.workspace.getConfiguration('piPalette').get('focusTerminal') === true && terminals.focus(link),
  );
  const dialogs = new MirroredDialogs(pis, context.workspaceState);

  const forward: Services['forward'] = async (action, args) =>
    presenter.run((await targeting.resolve()).link, action, args);
  const review = new Review({ pis, terminals, targeting, presenter, forward }, context.workspaceState);
  // The links close last, so that the others can tell a reload of the window from a pi that has gone.
  context.subscriptions.push(review, dialogs, terminals, editors, launcher, presenter, pis);
  return { pis, terminals, editors, bridge, launcher, targeting, presenter, dialogs, review, forward };
}
