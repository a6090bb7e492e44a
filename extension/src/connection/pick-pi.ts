import * as vscode from 'vscode';
import { gitBranch } from '../../../common/src/client/git-branch';
import type { RunningPi } from '../../../common/src/client/running-pis';
import { ACTIVITY_LABELS } from '../../../common/src/protocol/state';
import { dotted, oneLine } from '../../../common/src/protocol/text';
import { tildePath } from '../../../common/src/storage/paths';
import { literal } from '../quick-pick/literal';
import type { Terminals } from './terminals';

export interface PiChoices<Extra extends string> {
  title: string;
  pis: RunningPi[];
  current?: RunningPi;
  /** Further choices, by their labels. */
  extras: Record<Extra, string>;
}

export async function pickPi<Extra extends string>(
  terminals: Terminals,
  { title, pis, current, extras }: PiChoices<Extra>,
): Promise<RunningPi | Extra | undefined> {
  type Item = vscode.QuickPickItem & { value: RunningPi | Extra };
  const describe = async (pi: RunningPi): Promise<Item> => {
    const { cwd, sessionName, sessionId, model, activity } = pi.state;
    const branch = await gitBranch(cwd);
    const place = terminals.of(pi.link) ? 'in this window' : undefined;
    const session = sessionName ?? `session ${sessionId.slice(-8)}`;
    return {
      value: pi,
      label: literal(oneLine(tildePath(cwd))),
      description: dotted(pi === current && '$(check) current', branch && `$(git-branch) ${literal(oneLine(branch))}`),
      detail: literal(
        oneLine(
          dotted(
            session,
            model,
            pi.isSuspended ? 'suspended' : ACTIVITY_LABELS[activity],
            `pid ${pi.link.record.pid}`,
            place,
          ),
        ),
      ),
    };
  };
  const others = Object.entries<string>(extras).map(([value, label]): Item => ({ value: value as Extra, label }));
  const items = [...(await Promise.all(pis.map(describe))), ...others];
  const options = { title, placeHolder: 'Choose a running pi', matchOnDescription: true, matchOnDetail: true };
  const picked = (await vscode.window.showQuickPick(items, options))?.value;
  if (typeof picked === 'object' && picked.link.channel.closed.aborted) throw new Error('That pi has gone.');
  return picked;
}
