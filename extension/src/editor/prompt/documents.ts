import * as vscode from 'vscode';
import type { Link } from '../../../../common/src/client/link';
import type { RunningPi, RunningPis } from '../../../../common/src/client/running-pis';
import type { DocumentAction, DocumentEdit, Outcome } from '../../../../common/src/protocol/interaction';
import { notifyError } from '../../quick-pick/notices';
import { PROMPT_SCHEME, TEXT_SCHEME } from '../schemes';
import { loadedDocument, tabsOf } from '../tabs';
import { type StoredText, TextFileSystem } from '../text-file-system';
import { EditableTexts } from './texts';

/** Documents whose saving, or sending, runs an action in the pi that they came from. */
export class EditableDocuments implements vscode.Disposable {
  private readonly texts: EditableTexts;
  private readonly files: TextFileSystem;
  private readonly prompts = new Map<string, 'sending' | 'sent'>();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly pis: RunningPis,
    storage: vscode.Memento,
    private readonly present: (link: Link, outcome: Outcome) => Promise<void>,
  ) {
    this.texts = new EditableTexts(storage);
    const read = (uri: vscode.Uri): StoredText => {
      const { base, changedAt } = this.texts.get(uri);
      return { text: base, changedAt };
    };
    this.files = new TextFileSystem(read, (uri, text) => this.save(uri, text));
    const completion: vscode.CompletionItemProvider = {
      provideCompletionItems: async (document, position) =>
        (await import('./completion')).completions(this.piOf(document.uri), document, position),
    };
    this.subscriptions = vscode.Disposable.from(
      ...[TEXT_SCHEME, PROMPT_SCHEME].flatMap((scheme) => [
        this.files.register(scheme),
        vscode.languages.registerCompletionItemProvider({ scheme }, completion, '/', '@'),
      ]),
    );
  }

  /** A tab that already edits the same thing is shown again, and keeps its unsaved changes. */
  async open({ record }: Link, path: string, text: string, edit: DocumentEdit): Promise<void> {
    const template = vscode.Uri.from({ scheme: edit.send ? PROMPT_SCHEME : TEXT_SCHEME, path });
    const uri = this.texts.addressFor(record.id, edit, template);
    await this.texts.forgetClosed();
    if (!tabsOf(uri).some(({ isDirty }) => isDirty)) {
      await this.texts.set(uri, { piId: record.id, base: text, edit });
      this.files.changes.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    }
    const isNew = tabsOf(uri).length === 0;
    const document = await vscode.workspace.openTextDocument(uri);
    const end = document.positionAt(text.length);
    await vscode.window.showTextDocument(document, {
      preview: false,
      selection: isNew ? new vscode.Range(end, end) : undefined,
    });
  }

  /** Sends a prompt, and closes it once pi has it. */
  async send(uri = vscode.window.activeTextEditor?.document.uri): Promise<void> {
    const document = uri?.scheme === PROMPT_SCHEME ? loadedDocument(uri) : undefined;
    const action = document && this.texts.get(document.uri).edit.send;
    if (!document || !action) throw new Error('Nothing to send: open a prompt with Pi: Compose first.');
    const key = String(document.uri);
    if (this.prompts.has(key)) return;
    this.prompts.set(key, 'sending');
    try {
      const { version } = document;
      const { cancelled } = await this.run(document.uri, action, document.getText());
      if (cancelled || document.isClosed || document.version !== version) return;
      this.prompts.set(key, 'sent');
      // Closing a dirty tab would ask whether to save it.
      if (document.isDirty) await document.save();
      await vscode.window.tabGroups.close(tabsOf(document.uri), true);
      await this.texts.forgetClosed();
    } finally {
      this.prompts.delete(key);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private piOf(uri: vscode.Uri): RunningPi | undefined {
    const { piId } = this.texts.get(uri);
    return this.pis.all.find(({ id }) => id === piId);
  }

  private async save(uri: vscode.Uri, text: string): Promise<void> {
    const stored = this.texts.get(uri);
    const isSent = this.prompts.get(String(uri)) === 'sent';
    if (!isSent && (await this.run(uri, stored.edit.save, text)).cancelled) throw new Error('Cancelled.');
    await this.texts.set(uri, { ...stored, base: text });
  }

  private async run(uri: vscode.Uri, { action, args }: DocumentAction, text: string): Promise<Outcome> {
    await this.pis.refresh();
    const link = this.piOf(uri)?.link;
    if (!link) throw new Error('The pi that this text came from has gone. Copy the text, or use Save As.');
    const outcome = await this.pis.run(link, { action, args: { ...args, text, base: this.texts.get(uri).base } });
    this.present(link, outcome).catch(notifyError);
    return outcome;
  }
}
