import * as vscode from 'vscode';

const SEVERITIES = ['error', 'warning', 'info', 'hint'];

export type FileProblems = [vscode.Uri, readonly vscode.Diagnostic[]];

/** What the Problems view lists, for one file or for all: errors first, and no hints. */
export function listedProblems(uri?: vscode.Uri): FileProblems[] {
  const all: FileProblems[] = uri ? [[uri, vscode.languages.getDiagnostics(uri)]] : vscode.languages.getDiagnostics();
  const worst = ([, [first]]: FileProblems): number => first?.severity ?? 0;
  return all
    .map(([file, diagnostics]): FileProblems => {
      const listed = diagnostics.filter(({ severity }) => severity !== vscode.DiagnosticSeverity.Hint);
      return [file, listed.sort((a, b) => a.severity - b.severity || a.range.start.compareTo(b.range.start))];
    })
    .filter(([, diagnostics]) => diagnostics.length > 0)
    .sort((a, b) => worst(a) - worst(b));
}

/** `3:7 error ts(2322): Type 'string' is not assignable to type 'number'.` */
export function describeProblem({ range: { start }, severity, source = '', code, message }: vscode.Diagnostic): string {
  const value = typeof code === 'object' ? code.value : code;
  const label = `${SEVERITIES[severity] ?? ''} ${source}${value === undefined ? '' : `(${value})`}`.trim();
  return `${start.line + 1}:${start.character + 1} ${label}: ${message}`;
}
