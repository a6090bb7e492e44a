import * as vscode from 'vscode';
import { RunningPis } from '../../pi-bridge/src/client/running-pis';
import type { Outcome } from '../../pi-bridge/src/protocol/interaction';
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
  /** Runs one of the bridge's actions in the pi for `file`, by default the active one, and shows the outcome. */
  forward: (action: string, args: unknown, file?: string) => Promise<Outcome>;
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
  const dialogs = new MirroredDialogs();
  context.subscriptions.push(dialogs, pis, terminals, editors, launcher, presenter);

  const forward: Services['forward'] = async (action, args, file) => {
    const { link } = await targeting.resolve(file);
    const outcome = await link.run({ action, args });
    await presenter.present(link, outcome);
    return outcome;
  };
  const review = new Review({ pis, terminals, targeting, presenter, forward }, context.workspaceState);
  context.subscriptions.push(review);
  return { pis, terminals, editors, bridge, launcher, targeting, presenter, dialogs, review, forward };
}
