import type * as vscode from 'vscode';
import type { Attachment } from '../../../common/src/protocol/attachment';
import { originOf } from './origin';

/** A selection that ends at column 0 takes nothing from that line. */
export function linesOf({ start, end }: vscode.Range): [number, number] {
  const endsAtLineStart = end.character === 0 && end.line > start.line;
  return [start.line + 1, endsAtLineStart ? end.line : end.line + 1];
}

/** What is selected, as it is on screen right now. With nothing selected, the cursor's line. */
export function selectionIn(editor: vscode.TextEditor | undefined): Attachment {
  if (!editor) throw new Error('Nothing to send: no text editor is open.');
  const { document, selection, selections } = editor;
  const origin = originOf(document);
  const selected = selections.filter(({ isEmpty }) => !isEmpty).sort((a, b) => a.start.compareTo(b.start));
  if (selected.length > 0) {
    return { ...origin, parts: selected.map((range) => ({ lines: linesOf(range), text: document.getText(range) })) };
  }
  // The model can look a line up only in a saved file.
  const text = origin.source === undefined ? undefined : document.lineAt(selection.active.line).text;
  return { ...origin, parts: [{ lines: linesOf(selection), text }] };
}
