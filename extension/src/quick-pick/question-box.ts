import * as vscode from 'vscode';
import type { Answer } from '../../../common/src/protocol/interaction';
import { setContext } from './when-context';

export interface Asking {
  /** The question no longer needs an answer. */
  withdrawn: AbortSignal;
  /** Puts the name of the pi that asks before a text, when there are several. */
  named?: (text: string) => string;
  /** Given for a question that stays open while it is out of sight. Brings it back. */
  onRecall?: vscode.Event<void>;
  /** For a question in a document, which outlasts a reload of the window. */
  document?: {
    /** The one that held the answer before the reload. */
    earlier: vscode.Uri | undefined;
    remember(uri: vscode.Uri): void;
    /** The window is reloading or closing, so the document must stay as it is. */
    isLeaving(): boolean;
  };
}

/** Undefined when the question ended without the user answering or declining it. */
export type Ending = Answer | undefined;

let declineVisible: (() => void) | undefined;

function setVisible(decline: (() => void) | undefined): void {
  declineVisible = decline;
  setContext('piPalette.questionOpen', decline !== undefined);
}

/** A box is not told why it was hidden. Only a key of our own tells Esc from another picker taking its place. */
export function registerDeclineKey(): vscode.Disposable {
  return vscode.commands.registerCommand('piPalette.question.decline', () => declineVisible?.());
}

/** Shows the box until `read` gives an answer, and disposes of it. */
export function endingOf(
  box: vscode.QuickPick<vscode.QuickPickItem> | vscode.InputBox,
  read: () => string | undefined,
  { withdrawn, onRecall }: Asking,
): Promise<Ending> {
  return new Promise((resolve) => {
    const release = (): void => {
      if (declineVisible === decline) setVisible(undefined);
    };
    const end = (ending?: Ending): void => {
      resolve(ending);
      release();
      recalls?.dispose();
      box.dispose();
    };
    const decline = (): void => end(null);
    const show = (): void => {
      setVisible(decline);
      box.show();
    };
    const recalls = onRecall?.(show);
    box.onDidAccept(() => {
      const answer = read();
      if (answer !== undefined) end(answer);
    });
    box.onDidHide(() => (onRecall ? release() : end()));
    withdrawn.addEventListener('abort', () => end());
    if (withdrawn.aborted) end();
    else show();
  });
}
