import path from 'node:path';
import * as vscode from 'vscode';
import type { Channel } from '../../../../common/src/protocol/channel';
import type { callTool, ToolCall } from '../../../../common/src/protocol/editor-window';
import type { ParamsOf } from '../../../../common/src/protocol/methods';
import { contains, pathFrom, realPath } from '../../../../common/src/storage/paths';
import { isSecretFile } from '../../../../common/src/storage/secrets';
import { filePathOf } from '../origin';

/** The file as this window addresses it, which differs from pi's way if either reaches it through a link. */
export function inWorkspace(file: string): vscode.Uri | undefined {
  const real = realPath(file);
  const root = vscode.workspace.workspaceFolders?.find(({ uri }) => contains(realPath(uri.fsPath), real));
  return root && vscode.Uri.joinPath(root.uri, pathFrom(root.uri.fsPath, real));
}

export function isShareable(uri: vscode.Uri): boolean {
  const file = filePathOf(uri);
  return file !== undefined && !isSecretFile(file);
}

/** The arguments of one call of the tool, read as VS Code's own things. Each error tells the model what to change. */
export class Call {
  constructor(
    readonly args: ParamsOf<typeof callTool>,
    readonly channel: Channel,
    readonly cancelled: AbortSignal,
    readonly activeEditor: vscode.TextEditor | undefined,
  ) {}

  needs<Name extends keyof ToolCall>(name: Name): NonNullable<ToolCall[Name]> {
    const value: ToolCall[Name] = this.args[name];
    if (!value) throw new Error(`${this.args.op} needs "${name}".`);
    return value;
  }

  name(uri: vscode.Uri): string {
    return pathFrom(this.args.cwd, filePathOf(uri) ?? uri.path);
  }

  async document(): Promise<vscode.TextDocument> {
    const given = this.needs('path');
    const file = path.resolve(this.args.cwd, given.replace(/^@/, ''));
    const uri = inWorkspace(file);
    if (!uri) throw new Error(`${given} is outside the VS Code workspace.`);
    if (isSecretFile(file)) throw new Error(`${given} may hold secrets, so this tool leaves it alone.`);
    return vscode.workspace.openTextDocument(uri).then(undefined, () => {
      throw new Error(`${given} does not exist, or is not a text file.`);
    });
  }

  /** The symbol on the line, or with none given the line's text. */
  range(document: vscode.TextDocument): vscode.Range {
    const number = this.needs('line');
    if (number > document.lineCount) throw new Error(`The file has only ${document.lineCount} lines.`);
    const { text, range, firstNonWhitespaceCharacterIndex } = document.lineAt(number - 1);
    const { symbol } = this.args;
    if (!symbol) return range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex));
    // A whole word first: `count` must not land in `account`.
    const word = [...text.matchAll(/[\p{L}\p{N}_$]+/gu)].find(([found]) => found === symbol);
    const at = word?.index ?? text.indexOf(symbol);
    if (at < 0) throw new Error(`"${symbol}" is not on line ${number}, which reads: ${text.trim().slice(0, 200)}`);
    return new vscode.Range(number - 1, at, number - 1, at + symbol.length);
  }

  /** Asks a language server about the symbol. */
  async atSymbol<Result>(command: string, ...rest: unknown[]): Promise<Result> {
    this.needs('symbol');
    const document = await this.document();
    const position = this.range(document).end.translate(0, -1);
    return vscode.commands.executeCommand<Result>(command, document.uri, position, ...rest);
  }
}
