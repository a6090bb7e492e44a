import * as vscode from 'vscode';
import type { Link } from '../../../pi-bridge/src/client/link';
import type { RunningPi } from '../../../pi-bridge/src/client/running-pis';
import { requestDialog, showDialog } from '../../../pi-bridge/src/protocol/dialogs';
import { showQuestion } from './ask';
import { registerDocumentKeys } from './ask-document';
import { notify } from './notices';
import { registerDeclineKey } from './question-box';

/** This window's copies of the dialogs that are open in pi's terminal. */
export class MirroredDialogs implements vscode.Disposable {
  private readonly recalls = new Map<string, vscode.EventEmitter<void>>();
  private readonly keys = vscode.Disposable.from(registerDeclineKey(), registerDocumentKeys());

  listenTo({ channel, record }: Link): void {
    channel.onRequest(showDialog, async ({ id, question }, withdrawn) => {
      const key = `${record.id}/${id}`;
      if (this.recalls.has(key)) throw new Error('This window already shows that dialog.');
      const recall = new vscode.EventEmitter<void>();
      this.recalls.set(key, recall);
      try {
        return (await showQuestion(question, { withdrawn, onRecall: recall.event })) ?? null;
      } finally {
        this.recalls.delete(key);
        recall.dispose();
      }
    });
  }

  /** Shows what pi is waiting on: its question here, or else its terminal. */
  async open({ id: pi, link, state: { dialog } }: RunningPi): Promise<void> {
    const recall = dialog && this.recalls.get(`${pi}/${dialog.id}`);
    if (!dialog) notify('pi is not asking anything.');
    else if (dialog.question === undefined) await vscode.commands.executeCommand('piPalette.focus');
    else if (recall) recall.fire();
    else link.channel.notify(requestDialog, { id: dialog.id });
  }

  dispose(): void {
    this.keys.dispose();
  }
}
