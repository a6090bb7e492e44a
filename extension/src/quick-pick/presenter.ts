import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { RunningPis } from '../../../common/src/client/running-pis';
import type { Outcome, RunDiff } from '../../../common/src/protocol/interaction';
import { askUser, notifyUser, showTask } from '../../../common/src/protocol/methods';
import type { ActionRole, PageRef } from '../../../common/src/protocol/pages';
import { insertAtCursor } from '../editor/insert';
import type { LastEditor } from '../editor/last-editor';
import { EditableDocuments } from '../editor/prompt/documents';
import { ask } from './ask';
import { notify, notifyError, offer, showProgress } from './notices';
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
    private readonly pis: RunningPis,
    private readonly editors: LastEditor,
    storage: vscode.Memento,
    private readonly reveal: (link: Link) => boolean,
  ) {
    this.documents = new EditableDocuments(pis, storage, (link, outcome) => this.present(link, outcome));
  }

  listenTo(link: Link): void {
    const { channel } = link;
    const named = (text: string): string => this.pis.named(link, text);
    channel.onRequest(askUser, (question, withdrawn) => ask(question, withdrawn, named));
    channel.onRequest(showTask, async ({ title }, done) => showProgress(named(title), done));
    channel.onNotification(notifyUser, ({ message, level }) => notify(named(message), level));
  }

  /** Runs one of the bridge's actions, and shows the outcome. */
  async run(link: Link, action: string, args: unknown, { mayReveal = true } = {}): Promise<void> {
    const outcome = await this.pis.run(link, { action, args });
    await this.present(link, { ...outcome, reveal: mayReveal && outcome.reveal });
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
    const { message, document, diff, copy, insert, reveal, undo } = outcome;
    if (diff) this.diffs.fire({ link, diff });
    if (insert !== undefined) await insertAtCursor(this.editors.workEditor, insert);
    if (copy !== undefined) await vscode.env.clipboard.writeText(copy);
    // The terminal, once shown, speaks for itself.
    const revealed = reveal && this.reveal(link);
    if (message && !revealed) this.tell(link, message, undo).catch(notifyError);
    if (!document?.edit) return document && this.previews.show(document, link.record.id);
    await this.documents.open(
      link,
      documentPath({ ...document, title: this.pis.named(link, document.title) }),
      document.text,
      document.edit,
    );
    return undefined;
  }

  private async tell(link: Link, message: string, undo: Outcome['undo']): Promise<void> {
    const clicked = await offer({ message: this.pis.named(link, message), level: 'info' }, ...(undo ? ['Undo'] : []));
    if (!clicked || !undo) return;
    const view = this.picker?.link === link ? this.picker.navigation.frame : undefined;
    await this.present(link, await this.pis.run(link, { ...undo, view: view?.view }));
    await view?.refresh();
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
    this.picker = new Picker(
      link,
      (text) => this.pis.named(link, text),
      present,
      () => {
        over = true;
        this.previews.close(previewed).catch(notifyError);
      },
    );
    this.picker.navigation.open(page);
  }
}
