import type * as vscode from 'vscode';

export const PREVIEW_SCHEME = 'pi-palette-preview';
/** Editable texts from pi. A prompt, which can be sent, has a scheme of its own for `when` clauses to test. */
export const TEXT_SCHEME = 'pi-palette-text';
export const PROMPT_SCHEME = 'pi-palette-prompt';

export const RUN_SCHEME = 'pi-palette-run';
export const PROPOSAL_SCHEME = 'pi-palette-proposal';

/** The query of each of our documents starts with the id of the pi that it came from. */
export function ownedQuery(piId: string, rest: string): string {
  return `${piId}/${rest}`;
}

/** The untitled documents in which a pi's question is being answered: that pi's id, by address. */
export const answerOwners = new Map<string, string>();

export function ownerOf(uri: vscode.Uri): string | undefined {
  return uri.scheme.startsWith('pi-palette-') ? /^([\w-]+)\//.exec(uri.query)?.[1] : answerOwners.get(String(uri));
}

/** What a document of a run's diff shows. */
export interface RunSide {
  run: number;
  path: string;
  side: 'before' | 'after';
}

export function runSideOf({ query }: vscode.Uri): RunSide {
  return (JSON.parse(query.slice(query.indexOf('{'))) as { args: RunSide }).args;
}

export function comesFromPi({ scheme }: vscode.Uri): boolean {
  return [PREVIEW_SCHEME, TEXT_SCHEME, PROMPT_SCHEME].includes(scheme);
}
