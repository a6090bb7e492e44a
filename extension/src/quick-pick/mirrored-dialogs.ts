import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPi, RunningPis } from '../../../common/src/client/running-pis';
import { requestDialog, showDialog } from '../../../common/src/protocol/dialogs';
import { answerOwners } from '../editor/schemes';
import { tabsOf } from '../editor/tabs';
import { showQuestion } from './ask';
import { registerDocumentKeys } from './ask-document';
import { notify } from './notices';
import { type Asking, registerDeclineKey } from './question-box';

const DOCUMENTS_KEY = 'answerDocuments';

/** This window's copies of the dialogs that are open in pi's terminal. */
export class MirroredDialogs implements vscode.Disposable {
  private readonly recalls = new Map<string, vscode.EventEmitter<void>>();
  private readonly keys = vscode.Disposable.from(registerDeclineKey(), registerDocumentKeys());

  /** The address of the document in which each dialog is being answered. It is kept through a reload of the window. */
  private readonly documents: Map<string, string>;
  private isDisposed = false;

  constructor(
    private readonly pis: RunningPis,
    private readonly storage: vscode.Memento,
  ) {
    this.documents = new Map(storage.get<[string, string][]>(DOCUMENTS_KEY, []));
  }

  listenTo(link: Link): void {
    const { channel, record } = link;
    channel.onRequest(showDialog, async ({ id, question }, withdrawn) => {
      const key = `${record.id}/${id}`;
      if (this.recalls.has(key)) throw new Error('This window already shows that dialog.');
      const recall = new vscode.EventEmitter<void>();
      this.recalls.set(key, recall);
      const earlier = this.documents.get(key);
      const document: Asking['document'] = {
        earlier: earlier === undefined ? undefined : vscode.Uri.parse(earlier),
        remember: (uri) => this.remember(key, String(uri)),
        isLeaving: () => this.isDisposed,
      };
      try {
        const named = (text: string): string => this.pis.named(link, text);
        return (await showQuestion(question, { withdrawn, named, onRecall: recall.event, document })) ?? null;
      } finally {
        if (!this.isDisposed && this.documents.has(key)) this.remember(key, undefined);
        this.recalls.delete(key);
        recall.dispose();
      }
    });
  }

  /** Joins the answers that were half written before a reload to their questions again. */
  readonly resume = (): void => {
    for (const {
      id,
      link,
      state: { dialog },
    } of this.pis.all) {
      const key = `${id}/${dialog?.id ?? ''}`;
      const address = this.documents.get(key);
      if (!dialog || !address || this.recalls.has(key) || tabsOf(vscode.Uri.parse(address)).length === 0) continue;
      link.channel.notify(requestDialog, { id: dialog.id });
    }
  };

  /** Shows the question that pi is waiting on. */
  open({ id: pi, link, state: { dialog } }: RunningPi): void {
    const recall = dialog && this.recalls.get(`${pi}/${dialog.id}`);
    if (!dialog) notify(this.pis.named(link, 'pi is not asking anything.'));
    else if (recall) recall.fire();
    else link.channel.notify(requestDialog, { id: dialog.id });
  }

  dispose(): void {
    this.isDisposed = true;
    this.keys.dispose();
  }

  private remember(key: string, address: string | undefined): void {
    // VS Code gives a closed document's name to the next one.
    for (const [other, known] of this.documents) if (other === key || known === address) this.documents.delete(other);
    if (address) this.documents.set(key, address);
    answerOwners.clear();
    for (const [dialog, known] of this.documents) {
      if (this.recalls.has(dialog)) answerOwners.set(known, dialog.slice(0, dialog.indexOf('/')));
    }
    void this.storage.update(DOCUMENTS_KEY, [...this.documents]);
  }
}
