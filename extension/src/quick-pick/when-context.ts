import * as vscode from 'vscode';

const values = new Map<string, boolean>();

/** Sets a key for `when` clauses, sparing the round trip if it already has the value. */
export function setContext(key: string, value: boolean): void {
  if (values.get(key) === value) return;
  values.set(key, value);
  void vscode.commands.executeCommand('setContext', key, value);
}
