import { DIFF_TIMEOUT_MS } from '../../changes/hunks';
import { throughEditor } from '../../kit/through-editor';

const TAB = '    ';

/** A plain text with the BOM and line ends of `model`. */
export function styledLike(model: string, text: string): string {
  const bom = model.startsWith('\ufeff') ? '\ufeff' : '';
  return bom + (model.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

/**
 * Undoes what pi's editor does to a text by merely holding it: lines that the user left alone get their tabs
 * back, new lines are indented as the file is, and the blank space at either end returns.
 */
export async function afterTerminalEdit(original: string, typed: string): Promise<string> {
  const { diffArrays } = await import('diff');
  const body = original.trim();
  const start = original.length - original.trimStart().length;
  const lines = body.split('\n');
  const shown = lines.map(throughEditor);
  const edited = typed.trim().split('\n');
  const usesTabs = /^\t/m.test(original);
  const indent = (line: string): string =>
    usesTabs ? line.replace(/^( {4})+/, (spaces) => '\t'.repeat(spaces.length / TAB.length)) : line;

  let index = 0;
  const result = diffArrays(shown, edited, { timeout: DIFF_TIMEOUT_MS })?.flatMap(({ added, removed, value }) => {
    if (added) return value.map(indent);
    index += value.length;
    return removed ? [] : lines.slice(index - value.length, index);
  });
  return original.slice(0, start) + (result ?? edited.map(indent)).join('\n') + original.slice(start + body.length);
}
