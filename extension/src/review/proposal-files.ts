import * as vscode from 'vscode';
import { PROPOSAL_SCHEME } from '../editor/schemes';
import { allTabs, uriOf } from '../editor/tabs';
import { type StoredText, TextFileSystem } from '../editor/text-file-system';

const KEY = 'proposals';

/** The two sides of proposed edits, as files in memory. Saving one reaches neither the real file nor pi. */
export class ProposalFiles implements vscode.Disposable {
  private readonly files: Map<string, StoredText>;
  private readonly registration = new TextFileSystem(
    (uri) => this.get(uri),
    (uri, text) => this.save(uri, text),
  ).register(PROPOSAL_SCHEME);

  /** They are kept in `storage`, because VS Code restores a tab and its unsaved changes only if it can read the file. */
  constructor(private readonly storage: vscode.Memento) {
    this.files = new Map(storage.get<[string, StoredText][]>(KEY, []));
  }

  add(id: string, side: 'before' | 'after', file: string, text: string, isLocked: boolean): vscode.Uri {
    const key = `${id}-${side}`;
    if (!this.files.has(key)) this.files.set(key, { text, changedAt: Date.now(), isLocked });
    void this.store();
    return vscode.Uri.from({ scheme: PROPOSAL_SCHEME, path: vscode.Uri.file(file).path, query: key });
  }

  get(uri: vscode.Uri): StoredText {
    const file = this.files.get(uri.query);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    return file;
  }

  /** Forgets the proposals that have no tab, other than those with these ids. */
  async forgetClosed(waiting: string[]): Promise<void> {
    const idOf = (key: string): string => key.replace(/-(before|after)$/, '');
    const kept = new Set([...waiting, ...allTabs().map((tab) => idOf(uriOf(tab)?.query ?? ''))]);
    for (const key of this.files.keys()) if (!kept.has(idOf(key))) this.files.delete(key);
    await this.store();
  }

  dispose(): void {
    this.registration.dispose();
  }

  private store(): Thenable<void> {
    return this.storage.update(KEY, [...this.files]);
  }

  private async save(uri: vscode.Uri, text: string): Promise<void> {
    Object.assign(this.get(uri), { text, changedAt: Date.now() });
    await this.store();
  }
}
