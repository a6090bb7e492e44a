import * as vscode from 'vscode';
import type { EditableTexts } from './texts';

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
    private readonly texts: EditableTexts,
    private readonly save: (uri: vscode.Uri, text: string) => Promise<void>,
  ) {}

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { changedAt } = this.texts.get(uri);
    return { type: vscode.FileType.File, ctime: 0, mtime: changedAt, size: this.readFile(uri).length };
  }

  /** VS Code would read and write it in `files.encoding`, unless a byte order mark says UTF-8. */
  readFile(uri: vscode.Uri): Uint8Array {
    const mark = vscode.workspace.getConfiguration('files').get('encoding') === 'utf8' ? '' : '\ufeff';
    return new TextEncoder().encode(mark + this.texts.get(uri).base);
  }

  writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    return this.save(uri, new TextDecoder().decode(content));
  }
}
