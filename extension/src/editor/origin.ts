import path from 'node:path';
import * as vscode from 'vscode';
import type { Subject } from '../../../common/src/client/target';
import type { Attachment } from '../../../common/src/protocol/attachment';
import { ownerOf, PROPOSAL_SCHEME, RUN_SCHEME, runSideOf } from './schemes';

const SCHEMES_OF_FILES = new Set(['file', 'git', 'vscode-notebook-cell', PROPOSAL_SCHEME]);

/** The file on disk that a document shows, in whatever version. */
export function filePathOf(uri: vscode.Uri): string | undefined {
  if (uri.scheme === RUN_SCHEME) return runSideOf(uri).path;
  // A cell's address keeps the authority of a remote notebook, which is no network share.
  const local = uri.scheme === 'file' ? uri : uri.with({ authority: '' });
  return SCHEMES_OF_FILES.has(uri.scheme) && uri.path.startsWith('/') ? local.fsPath : undefined;
}

export function subjectOf(uri: vscode.Uri | undefined): Subject {
  return uri ? { place: filePathOf(uri), piId: ownerOf(uri) } : {};
}

function gitVersion(uri: vscode.Uri): string {
  const { ref = '' } = JSON.parse(uri.query || '{}') as { ref?: string };
  return ref === '' || ref === '~' ? 'git: the version before the unstaged changes' : `git: the version at ${ref}`;
}

function cellSource(document: vscode.TextDocument): string {
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  const cell = cells.find((candidate) => candidate.document === document);
  const unsaved = cell?.notebook.isDirty ? '; the notebook has unsaved changes' : '';
  return `notebook cell${cell ? ` ${cell.index + 1}` : ''}${unsaved}; lines count from the start of the cell`;
}

/** Says what a document is, so that the model does not take its text for the file as saved. */
export function originOf(document: vscode.TextDocument): Omit<Attachment, 'parts'> {
  const { uri, languageId: language } = document;
  const file = filePathOf(uri);
  const place = file === undefined ? { name: path.posix.basename(uri.path), language } : { path: file, language };
  switch (uri.scheme) {
    case 'file':
      return document.isDirty ? { ...place, source: 'unsaved changes in the editor' } : place;
    case 'git':
      return { ...place, source: gitVersion(uri) };
    case 'vscode-notebook-cell':
      return { ...place, source: cellSource(document) };
    case RUN_SCHEME:
      return { ...place, source: `the file as it was ${runSideOf(uri).side} run ${runSideOf(uri).run}` };
    case PROPOSAL_SCHEME:
      return { ...place, source: 'one side of an edit that waits for approval' };
    case 'untitled':
      return { ...place, source: 'untitled editor, not on disk' };
    case 'output':
      return { name: 'Output', language, source: `Output view (${path.posix.basename(uri.path)})` };
    default:
      // It may show a file all the same, as another extension's diff does, and `.ssh/config` is secret by its folder.
      return { ...place, source: `${uri.scheme} document, not a file on disk`, mentions: [uri.path] };
  }
}
