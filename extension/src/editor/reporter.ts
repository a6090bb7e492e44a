import * as vscode from 'vscode';
import type { Link } from '../../../common/src/client/link';
import type { Attachment } from '../../../common/src/protocol/attachment';
import { type OptIns, type WindowReport, windowReported } from '../../../common/src/protocol/editor-window';
import { isSecretFile, looksSecret } from '../../../common/src/storage/secrets';
import { editorFor, serves, type Window } from '../connection/concern';
import type { LastEditor } from './last-editor';
import { filePathOf, originOf } from './origin';
import { linesOf } from './selection';
import { isOnScreen } from './tabs';

const SETTLE_MS = 100;
const MAX_SELECTED_CHARACTERS = 20_000;
const MAX_SELECTIONS = 20;

/** The file and selection, unless they look secret. A long selection goes as its line numbers. */
export function contextOf(editor: vscode.TextEditor | undefined): Attachment | undefined {
  if (!editor) return undefined;
  const { document, selections } = editor;
  const file = filePathOf(document.uri);
  if (file === undefined ? !document.isUntitled : isSecretFile(file)) return undefined;
  if (!isOnScreen(editor)) return undefined;
  const selected = selections.filter(({ isEmpty }) => !isEmpty).slice(0, MAX_SELECTIONS);
  const length = selected.reduce((sum, { start, end }) => sum + document.offsetAt(end) - document.offsetAt(start), 0);
  const parts = selected.map((range) => ({
    lines: linesOf(range),
    text: length > MAX_SELECTED_CHARACTERS ? undefined : document.getText(range),
  }));
  const context = { ...originOf(document), parts: parts.length > 0 ? parts : [{}] };
  return looksSecret(context) ? undefined : context;
}

/** Keeps one pi told about this window, until disposed. */
export function reportTo(parts: Window & { editors: LastEditor }, link: Link, optIns: OptIns): vscode.Disposable {
  const { pis, targeting, terminals } = parts;
  const { window, workspace } = vscode;
  let timer: NodeJS.Timeout | undefined;
  let reported = '';
  const report = (): void => {
    timer = undefined;
    const state: WindowReport = { serves: serves(parts, link), focused: window.state.focused };
    if (state.serves && optIns.context) state.context = contextOf(editorFor(parts, link));
    const serialised = JSON.stringify(state);
    if (serialised !== reported) link.channel.notify(windowReported, state);
    reported = serialised;
  };
  const soon = (): void => {
    timer ??= setTimeout(report, SETTLE_MS);
  };
  const events: vscode.Event<unknown>[] = [
    targeting.onDidChange,
    terminals.onDidChange,
    window.onDidChangeActiveTextEditor,
    window.onDidChangeWindowState,
    window.tabGroups.onDidChangeTabs,
    workspace.onDidChangeWorkspaceFolders,
    ...(optIns.context ? [window.onDidChangeTextEditorSelection, workspace.onDidChangeTextDocument] : []),
  ];
  pis.on('change', soon);
  report();
  return vscode.Disposable.from(...events.map((event) => event(soon)), {
    dispose() {
      pis.off('change', soon);
      clearTimeout(timer);
    },
  });
}
