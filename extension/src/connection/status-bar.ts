import * as vscode from 'vscode';
import type { RunningPi, RunningPis } from '../../../common/src/client/running-pis';
import { type Activity, ACTIVITY_LABELS } from '../../../common/src/protocol/state';
import { dotted, oneLine } from '../../../common/src/protocol/text';
import { tildePath } from '../../../common/src/storage/paths';
import { literal } from '../quick-pick/literal';
import type { Targeting } from './targeting';

const ICONS: Record<Activity, string> = {
  idle: 'π',
  working: '$(loading~spin)',
  compacting: '$(fold)',
  waiting: '$(bell-dot)',
};

/** The one status bar item: the target's model, state and context use. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('piPalette.status', vscode.StatusBarAlignment.Left);

  constructor(
    private readonly pis: RunningPis,
    private readonly targeting: Targeting,
  ) {
    this.item.name = 'Pi Palette';
    this.update();
    this.item.show();
  }

  readonly update = (): void => {
    const pi = this.targeting.current;
    const isWaiting = pi?.state.activity === 'waiting';
    this.item.backgroundColor = isWaiting ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    this.item.command = pi?.state.dialog ? 'piPalette.answer' : 'piPalette.open';
    if (pi) {
      this.describe(pi);
    } else {
      const none = this.pis.all.length === 0;
      const isSuspended = this.pis.all.every((other) => other.isSuspended);
      this.item.text = none ? 'π not running' : isSuspended ? 'π suspended' : 'π choose a pi';
      this.item.tooltip = isSuspended
        ? 'No pi with the bridge is running'
        : 'No single running pi fits the active file';
    }
  };

  dispose(): void {
    this.item.dispose();
  }

  private describe({ id, state, link, isSuspended }: RunningPi): void {
    const { model = 'no model', activity, contextPercent, thinking, cwd, sessionName, dialog } = state;
    const isScreen = dialog && dialog.question === undefined;
    const doing = isSuspended ? 'suspended' : isScreen ? 'screen open in the terminal' : ACTIVITY_LABELS[activity];
    const context = contextPercent === undefined ? undefined : `${contextPercent}%`;
    const shortModel = oneLine(model.slice(model.lastIndexOf('/') + 1), 40);
    const pin = id === this.targeting.pinnedId ? ' $(pinned)' : '';
    this.item.text = `${ICONS[activity]} ${literal(this.pis.named(link, dotted(shortModel, doing, context)))}${pin}`;
    const lines = [
      dialog && (isScreen ? "Click to show pi's terminal" : `Click to answer: ${dialog.question ?? ''}`),
      `pi in ${tildePath(cwd)} (pid ${link.record.pid})`,
      sessionName && `Session: ${sessionName}`,
      `Model: ${model}, thinking ${thinking}`,
      context && `Context used: ${context}`,
    ];
    this.item.tooltip = lines.flatMap((line) => (line ? literal(oneLine(line)) : [])).join('\n');
  }
}
