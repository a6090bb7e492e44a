import * as vscode from 'vscode';
import { type StoredText, TextFileSystem } from '../editor/text-file-system';

const SCHEME = 'pi-palette-proposal';
const SAVED_KEY = 'savedProposal';

/** The two sides of proposed edits, as files in memory. Saving one reaches neither the real file nor pi. */
export class ProposalFiles implements vscode.Disposable {
  private readonly files = new Map<string, StoredText>();
  private readonly registration = new TextFileSystem(
    (uri) => this.get(uri),
    (uri, text) => this.save(uri, text),
  ).register(SCHEME);

  /** What the user saved last is kept in `storage`, so that it outlasts a reload of the window. */
  constructor(private readonly storage: vscode.Memento) {
    const { saved } = this;
    if (saved) this.files.set(saved.key, saved);
  }

  add(id: string, side: 'before' | 'after', file: string, text: string): vscode.Uri {
    const key = `${id}-${side}`;
    if (!this.files.has(key)) this.files.set(key, { text, changedAt: Date.now(), isLocked: side === 'before' });
    return vscode.Uri.from({ scheme: SCHEME, path: vscode.Uri.file(file).path, query: key });
  }

  get(uri: vscode.Uri): StoredText {
    const file = this.files.get(uri.query);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    return file;
  }

  delete(uri: vscode.Uri): void {
    this.files.delete(uri.query);
    if (this.saved?.key === uri.query) void this.storage.update(SAVED_KEY, undefined);
  }

  dispose(): void {
    this.registration.dispose();
  }

  private get saved(): (StoredText & { key: string }) | undefined {
    return this.storage.get(SAVED_KEY);
  }

  private async save(uri: vscode.Uri, text: string): Promise<void> {
    const file = Object.assign(this.get(uri), { text, changedAt: Date.now() });
    await this.storage.update(SAVED_KEY, { ...file, key: uri.query });
  }
}
