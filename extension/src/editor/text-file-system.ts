import * as vscode from 'vscode';
import { messageOf } from '../../../common/src/protocol/errors';
import { literal } from '../quick-pick/literal';

export interface StoredText {
  text: string;
  changedAt: number;
  isLocked?: boolean;
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions('A text from pi can only be edited and saved.');
}

/** Lets VS Code edit texts that are in no file. Its own rules for dirty documents and failed saves then apply. */
export class TextFileSystem implements vscode.FileSystemProvider {
  readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  readonly readDirectory = (): [] => [];
  readonly createDirectory = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  constructor(
    private readonly read: (uri: vscode.Uri) => StoredText,
    private readonly save: (uri: vscode.Uri, text: string) => Promise<void>,
  ) {}

  register(scheme: string): vscode.Disposable {
    return vscode.workspace.registerFileSystemProvider(scheme, this, { isCaseSensitive: true });
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { changedAt, isLocked } = this.read(uri);
    const permissions = isLocked ? vscode.FilePermission.Readonly : undefined;
    return { type: vscode.FileType.File, ctime: 0, mtime: changedAt, size: this.readFile(uri).length, permissions };
  }

  /** Only a byte order mark overrules `files.encoding`, which can differ by language, and VS Code's guessing. */
  readFile(uri: vscode.Uri): Uint8Array {
    return new TextEncoder().encode(`\ufeff${this.read(uri).text}`);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    try {
      await this.save(uri, new TextDecoder().decode(content));
    } catch (error) {
      // VS Code shows it in a notification of its own.
      throw new Error(literal(messageOf(error)), { cause: error });
    }
  }
}
