import path from 'node:path';
import * as vscode from 'vscode';
import type { Proposal } from '../../../common/src/protocol/review';
import { dotted, oneLine } from '../../../common/src/protocol/text';
import { allTabs, uriOf } from '../editor/tabs';
import { notify } from '../quick-pick/notices';
import type { ProposalFiles } from './proposal-files';

/** An editor holds one kind of line end, whatever the text had. */
function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** One proposed edit as a diff whose right side can be edited. */
export class ProposalView {
  readonly name: string;
  readonly after: vscode.Uri;
  private readonly before: vscode.Uri;
  private opening: Thenable<unknown> | undefined;

  constructor(
    private readonly files: ProposalFiles,
    readonly proposal: Proposal,
    readonly named: (text: string) => string,
  ) {
    const { id, path: file, before, after, tool } = proposal;
    this.name = oneLine(tool?.name ?? path.basename(file), 40);
    this.before = files.add(id, 'before', file, before, true);
    this.after = files.add(id, 'after', file, after, tool !== undefined);
  }

  get tabs(): vscode.Tab[] {
    return allTabs().filter((tab) => uriOf(tab)?.query === this.after.query);
  }

  /** Undefined while the right side is as pi proposed it. A restored tab has no document until one is asked for. */
  async editedText(): Promise<string | undefined> {
    const text = withLf((await vscode.workspace.openTextDocument(this.after)).getText());
    return text === withLf(this.proposal.after) ? undefined : text;
  }

  async show(preserveFocus: boolean): Promise<void> {
    // On top of the editor that the user is typing in, it would take the keys whatever `preserveFocus` says.
    const isOccupied = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined;
    const free = preserveFocus && isOccupied ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const options = { preserveFocus, preview: false, viewColumn: this.tabs[0]?.group.viewColumn ?? free };
    const title = this.named(dotted(`${this.name}: proposed by pi`, this.proposal.note));
    // A tab that was restored after a reload stays as it is.
    if (preserveFocus && this.tabs.length > 0) return;
    await (this.opening = vscode.commands.executeCommand('vscode.diff', this.before, this.after, title, options));
  }

  /** Edits other than those in `sent` move to a new editor. */
  async close(sent: string | undefined): Promise<void> {
    await Promise.resolve(this.opening).catch(() => undefined);
    const content = await this.editedText();
    if (content !== undefined && content !== sent) {
      const document = await vscode.workspace.openTextDocument({ content, language: this.document?.languageId });
      const viewColumn = this.tabs[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
      await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false, viewColumn });
      notify(this.named(`Your version of ${this.name} was not written. It is in a new editor.`), 'warning');
    }
    // Or closing would ask whether to save.
    if (this.document?.isDirty) await this.document.save();
    await vscode.window.tabGroups.close(this.tabs, true);
  }

  private get document(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => uri.query === this.after.query);
  }
}
