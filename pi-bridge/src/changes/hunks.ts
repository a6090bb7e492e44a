import type { StructuredPatchHunk } from 'diff';

/** Comparing runs on pi's only thread. Past this, a file counts as replaced whole. */
export const DIFF_TIMEOUT_MS = 200;

function replacedWhole(before: string, after: string): StructuredPatchHunk {
  const side = (sign: string, text: string): { count: number; lines: string[] } => {
    const lines = text.split('\n').map((line) => sign + line);
    if (lines.at(-1) === sign) return { count: lines.length - 1, lines: lines.slice(0, -1) };
    return { count: lines.length, lines: [...lines, '\\ No newline at end of file'] };
  };
  const [from, to] = [side('-', before), side('+', after)];
  const starts = { oldStart: Math.min(1, from.count), newStart: Math.min(1, to.count) };
  return { ...starts, oldLines: from.count, newLines: to.count, lines: from.lines.concat(to.lines) };
}

/** The body of a unified diff, without the two lines that name the file. */
export async function hunks(before: string, after: string): Promise<string> {
  if (before === after) return '';
  const { structuredPatch } = await import('diff');
  const options = { context: 3, timeout: DIFF_TIMEOUT_MS };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  const format = ({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string =>
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${lines.join('\n')}\n`;
  return (patch?.hunks ?? [replacedWhole(before, after)]).map(format).join('');
}
