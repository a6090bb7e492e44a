import * as vscode from 'vscode';
import type { Link } from '../../../pi-bridge/src/client/link';
import type { RunningPis } from '../../../pi-bridge/src/client/running-pis';
import type { Outcome } from '../../../pi-bridge/src/protocol/interaction';
import { askUser, notifyUser, showTask } from '../../../pi-bridge/src/protocol/methods';
import type { ActionRole, PageRef } from '../../../pi-bridge/src/protocol/pages';
import type { RunDiff } from '../../../pi-bridge/src/protocol/review';
import { insertAtCursor } from '../editor/insert';
import type { LastEditor } from '../editor/last-editor';
import { EditableDocuments } from '../editor/prompt/documents';
import { ask } from './ask';
import { notify, notifyError, showProgress } from './notices';
import { Picker } from './picker';
import { documentPath, Previews } from './previews';

/** Shows whatever the bridge sends back: pages, questions, documents and messages. */
export class Presenter implements vscode.Disposable {
  readonly previews = new Previews();
  private readonly diffs = new vscode.EventEmitter<{ link: Link; diff: RunDiff }>();
  readonly onDiff = this.diffs.event;
  readonly documents: EditableDocuments;
  private picker: Picker | undefined;
  private readonly keys = vscode.Disposable.from(
    vscode.commands.registerCommand('piPalette.picker.back', () => this.picker?.navigation.backspaceOnEmpty()),
    vscode.commands.registerCommand('piPalette.picker.act', (role: ActionRole) => this.picker?.navigation.choose(role)),
  );

  /** `reveal` shows a pi's terminal if it may, and says whether it did. */
  constructor(
    pis: RunningPis,
    private readonly editors: LastEditor,
    storage: vscode.Memento,
    private readonly reveal: (link: Link) => boolean,
  ) {
    this.documents = new EditableDocuments(pis, storage, (link, outcome) => this.present(link, outcome));
  }

  listenTo({ channel }: Link): void {
    channel.onRequest(askUser, ask);
    channel.onRequest(showTask, async ({ title }, done) => showProgress(title, done));
    channel.onNotification(notifyUser, ({ message, level }) => notify(message, level));
  }

  async present(link: Link, outcome: Outcome): Promise<void> {
    if (outcome.open) this.openPage(link, outcome.open);
    await this.report(link, outcome);
  }

  dispose(): void {
    this.picker?.navigation.close();
    this.keys.dispose();
    this.previews.dispose();
    this.documents.dispose();
  }

  /** Returns the preview it opened, if any. */
  private async report(link: Link, outcome: Outcome): Promise<vscode.Uri | undefined> {
    const { message, document, diff, copy, insert, reveal } = outcome;
    if (diff) this.diffs.fire({ link, diff });
    if (insert !== undefined) await insertAtCursor(this.editors.workEditor, insert);
    if (copy !== undefined) await vscode.env.clipboard.writeText(copy);
    // The terminal, once shown, speaks for itself.
    const revealed = reveal && this.reveal(link);
    if (message && !revealed) notify(message);
    if (!document?.edit) return document && this.previews.show(document);
    await this.documents.open(link, documentPath(document), document.text, document.edit);
    return undefined;
  }

  private openPage(link: Link, page: PageRef): void {
    this.picker?.navigation.close();
    const previewed: vscode.Uri[] = [];
    let over = false;
    const present = (outcome: Outcome): void => {
      this.report(link, outcome).then((uri) => {
        if (uri && !over) previewed.push(uri);
      }, notifyError);
    };
    this.picker = new Picker(link, present, () => {
      over = true;
      this.previews.close(previewed).catch(notifyError);
    });
    this.picker.navigation.open(page);
  }
}
