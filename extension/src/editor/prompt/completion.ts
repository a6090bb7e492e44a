import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as vscode from 'vscode';
import type { RunningPi } from '../../../../common/src/client/running-pis';
import { COMPLETIONS_PAGE } from '../../../../common/src/protocol/catalog/editor';
import { pathFrom, relativePath } from '../../../../common/src/storage/paths';
import { literal } from '../../quick-pick/literal';

type Suggestion = Pick<vscode.CompletionItem, 'label' | 'kind' | 'detail' | 'filterText' | 'insertText'>;

const MAX_COMMANDS = 5000;
const MAX_FILES = 20_000;

async function commandItems({ link }: RunningPi): Promise<Suggestion[]> {
  const view = randomUUID();
  const search = link.search({ view, page: COMPLETIONS_PAGE, limit: MAX_COMMANDS, complete: true });
  const { rows } = await search.finally(() => link.close(view));
  return rows.map(({ label, description, group }) => ({
    label: { label: literal(label), description: group },
    detail: description,
    insertText: `${label} `,
    kind: vscode.CompletionItemKind.Function,
  }));
}

/** As pi's own editor writes them: relative to its folder, after an @, and quoted if they hold a space. */
async function pathItems({ cwd }: RunningPi): Promise<Suggestion[]> {
  const paths = new Set<string>();
  for (const root of vscode.workspace.workspaceFolders ?? []) {
    const start = pathFrom(cwd, root.uri.fsPath);
    const everything = new vscode.RelativePattern(root, '**');
    for (const file of await vscode.workspace.findFiles(everything, '**/{.git,node_modules}/**', MAX_FILES)) {
      const inRoot = path.posix.relative(root.uri.path, file.path);
      const relative = relativePath(cwd, path.resolve(cwd, start, inRoot));
      for (const { index } of relative.matchAll(/\//g)) paths.add(relative.slice(0, index + 1));
      paths.add(relative);
    }
  }
  return Array.from(paths, (label) => ({
    label: literal(label),
    filterText: `@${label}`,
    insertText: /\s/.test(label) ? `@"${label}"` : `@${label}`,
    kind: label.endsWith('/') ? vscode.CompletionItemKind.Folder : vscode.CompletionItemKind.File,
  }));
}

/** Commands where pi would run one, at the very start, and paths after an @. */
export async function completions(
  pi: RunningPi | undefined,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CompletionItem[]> {
  const before = document.lineAt(position).text.slice(0, position.character);
  const word = before.split(/[\s(`]/).at(-1) ?? '';
  const range = new vscode.Range(position.translate(0, -word.length), position);
  const isFirst = document.getText(new vscode.Range(new vscode.Position(0, 0), range.start)).trim() === '';
  const list = word.startsWith('@') ? pathItems : isFirst && /^(\/[^/]*)?$/.test(word) ? commandItems : undefined;
  const suggestions = pi && list ? await list(pi) : [];
  return suggestions.map((fields) => Object.assign(new vscode.CompletionItem(fields.label), fields, { range }));
}
