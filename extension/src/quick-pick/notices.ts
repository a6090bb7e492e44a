import * as vscode from 'vscode';
import { messageOf } from '../../../common/src/protocol/errors';
import type { Notice } from '../../../common/src/protocol/interaction';
import { printable } from '../../../common/src/protocol/text';
import { literal } from './literal';

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Resolves with the button that was clicked, if any. */
export function offer<Button extends string>(
  { message, level }: Notice,
  ...buttons: Button[]
): Thenable<Button | undefined> {
  return SHOW[level](literal(printable(message)), ...buttons);
}

export function notify(message: string, level: Notice['level'] = 'info'): void {
  void offer({ message, level });
}

export function notifyError(error: unknown): void {
  notify(messageOf(error), 'error');
}

/** Shows progress until `done` aborts. Resolves true if the user cancels first. */
export function showProgress(title: string, done: AbortSignal): Thenable<boolean> {
  const options = { location: vscode.ProgressLocation.Notification, title: literal(title), cancellable: true };
  return vscode.window.withProgress(
    options,
    (_progress, cancellation) =>
      new Promise<boolean>((resolve) => {
        if (done.aborted) resolve(false);
        done.addEventListener('abort', () => resolve(false));
        cancellation.onCancellationRequested(() => resolve(true));
      }),
  );
}
