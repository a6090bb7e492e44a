import type * as vscode from 'vscode';

export const PREVIEW_SCHEME = 'pi-palette-preview';
/** Editable texts from pi. A prompt, which can be sent, has a scheme of its own for `when` clauses to test. */
export const TEXT_SCHEME = 'pi-palette-text';
export const PROMPT_SCHEME = 'pi-palette-prompt';

export function comesFromPi({ scheme }: vscode.Uri): boolean {
  return [PREVIEW_SCHEME, TEXT_SCHEME, PROMPT_SCHEME].includes(scheme);
}
