import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { describeProblem, listedProblems } from '../problems';
import { contextOf } from '../reporter';
import { allTabs, tabsOf, uriOf } from '../tabs';
import { type Call, isShareable } from './call';

const MAX_QUOTED_PLACES = 100;
const DIAGNOSTICS_TIMEOUT_MS = 2000;

export function state(call: Call): string[] {
  const tabs = allTabs().flatMap((tab) => {
    const uri = uriOf(tab);
    return uri && isShareable(uri) ? `Open: ${call.name(uri)}${tab.isDirty ? ' (unsaved changes)' : ''}` : [];
  });
  const { activeEditor: editor } = call;
  const context = contextOf(editor);
  if (!editor || !context) return ['No active file.', ...new Set(tabs)];
  const name = context.name ?? call.name(editor.document.uri);
  const selected = context.parts.flatMap(({ lines, text = '' }) =>
    lines ? [`Selected, lines ${lines.join('-')}:`, text] : [],
  );
  return [`Active: ${name}, line ${editor.selection.active.line + 1}`, ...new Set(tabs), ...selected];
}

export async function diagnostics(call: Call): Promise<string[]> {
  const uri = call.args.path ? (await call.document()).uri : undefined;
  // A language server checks a moment after a change, and never says that it has finished.
  await sleep(DIAGNOSTICS_TIMEOUT_MS);
  const lines = listedProblems(uri)
    .filter(([file]) => isShareable(file))
    .flatMap(([file, problems]) => {
      const name = call.name(file);
      return problems.map((problem) => `${name}:${describeProblem(problem)}`);
    });
  if (lines.length > 0) return lines;
  return [`No problems reported.${uri && tabsOf(uri).length > 0 ? '' : ' Most languages check only open files.'}`];
}

/** Each place with its line of code. */
export async function places(call: Call, command: string): Promise<string[]> {
  const found = await call.atSymbol<(vscode.Location | vscode.LocationLink)[]>(command);
  const locations = found
    .map((at) => ('uri' in at ? at : new vscode.Location(at.targetUri, at.targetSelectionRange ?? at.targetRange)))
    .filter(({ uri }) => isShareable(uri));
  return Promise.all(
    locations.map(async ({ uri, range }, index) => {
      const document = index < MAX_QUOTED_PLACES ? await vscode.workspace.openTextDocument(uri) : undefined;
      const code = document?.lineAt(document.validatePosition(range.start)).text.trim() ?? '';
      return `${call.name(uri)}:${range.start.line + 1}: ${code}`;
    }),
  );
}

export async function hover(call: Call): Promise<string[]> {
  const hovers = await call.atSymbol<{ contents: vscode.MarkdownString[] }[]>('vscode.executeHoverProvider');
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value.trim()));
}

type Found = vscode.SymbolInformation & { children?: vscode.DocumentSymbol[] };

function describeSymbol({ kind, name }: Found | vscode.DocumentSymbol): string {
  return `${vscode.SymbolKind[kind].toLowerCase()} ${name}`;
}

function outline(symbols: (Found | vscode.DocumentSymbol)[], indent = ''): string[] {
  return symbols
    .map((symbol) => ({ symbol, start: ('range' in symbol ? symbol.selectionRange : symbol.location.range).start }))
    .sort((a, b) => a.start.compareTo(b.start))
    .flatMap(({ symbol, start }) => [
      `${indent}${start.line + 1}: ${describeSymbol(symbol)}`,
      ...outline(symbol.children ?? [], `${indent}  `),
    ]);
}

export async function symbols(call: Call): Promise<string[]> {
  const { commands } = vscode;
  if (call.args.path) {
    const { uri } = await call.document();
    return outline(
      (await commands.executeCommand<Found[] | undefined>('vscode.executeDocumentSymbolProvider', uri)) ?? [],
    );
  }
  const found = await commands.executeCommand<Found[]>('vscode.executeWorkspaceSymbolProvider', call.needs('symbol'));
  return found
    .filter(({ location }) => isShareable(location.uri))
    .map((at) => `${call.name(at.location.uri)}:${at.location.range.start.line + 1}: ${describeSymbol(at)}`);
}
