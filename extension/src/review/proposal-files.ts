import * as vscode from 'vscode';

const SCHEME = 'pi-palette-proposal';

const SAVED_KEY = 'savedProposal';

interface File {
  bytes: Uint8Array;
  mtime: number;
  isLocked: boolean;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** The two sides of proposed edits, as files in memory. Saving one reaches neither the real file nor pi. */
export class ProposalFiles implements vscode.FileSystemProvider, vscode.Disposable {
  private readonly files = new Map<string, File>();
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  readonly createDirectory = refuse;
  readonly readDirectory = refuse;
  readonly rename = refuse;
  private readonly registration = vscode.workspace.registerFileSystemProvider(SCHEME, this, { isCaseSensitive: true });

  /** What the user saved last is kept in `storage`, so that it outlasts a reload of the window. */
  constructor(private readonly storage: vscode.Memento) {
    const { saved } = this;
    if (saved) this.files.set(saved.key, { bytes: Buffer.from(saved.text), mtime: saved.mtime, isLocked: false });
  }

  add(id: string, side: 'before' | 'after', file: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: vscode.Uri.file(file).path, query: `${id}-${side}` });
    if (!this.files.has(uri.query))
      this.files.set(uri.query, { bytes: Buffer.from(text), mtime: Date.now(), isLocked: side === 'before' });
    return uri;
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { bytes, mtime, isLocked } = this.file(uri);
    const permissions = isLocked ? vscode.FilePermission.Readonly : undefined;
    return { type: vscode.FileType.File, ctime: 0, mtime, size: bytes.length, permissions };
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return this.file(uri).bytes;
  }

  writeFile(uri: vscode.Uri, bytes: Uint8Array): Thenable<void> {
    const { mtime } = Object.assign(this.file(uri), { bytes, mtime: Date.now() });
    return this.storage.update(SAVED_KEY, { key: uri.query, text: Buffer.from(bytes).toString(), mtime });
  }

  delete(uri: vscode.Uri): void {
    this.files.delete(uri.query);
    if (this.saved?.key === uri.query) void this.storage.update(SAVED_KEY, undefined);
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  dispose(): void {
    this.registration.dispose();
    this.changes.dispose();
  }

  private get saved(): { key: string; text: string; mtime: number } | undefined {
    return this.storage.get(SAVED_KEY);
  }

  private file(uri: vscode.Uri): File {
    const file = this.files.get(uri.query);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    return file;
  }
}
