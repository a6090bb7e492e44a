import type { StructuredPatchHunk } from 'diff';
import { isDeepStrictEqual } from 'node:util';
import { DIFF_TIMEOUT_MS } from './hunks';

function touches(a: StructuredPatchHunk, b: StructuredPatchHunk): boolean {
  const overlap = a.oldStart < b.oldStart + b.oldLines && b.oldStart < a.oldStart + a.oldLines;
  return overlap || (a.oldStart === b.oldStart && a.oldLines + b.oldLines === 0);
}

/**
 * `base` with the changes of both versions. Undefined if they changed the same lines differently.
 * The merge libraries cannot be given a time limit, and this runs on pi's only thread.
 */
export async function merged(base: string, ours: string, theirs: string): Promise<string | undefined> {
  const { structuredPatch } = await import('diff');
  // With a line break added, a last line is like any other.
  const changes = (text: string): StructuredPatchHunk[] | undefined =>
    structuredPatch('', '', `${base}\n`, `${text}\n`, '', '', { context: 0, timeout: DIFF_TIMEOUT_MS })?.hunks;
  const [mine, others] = [changes(ours), changes(theirs)];
  if (!mine || !others) return undefined;

  const lines = base.split('\n');
  const result: string[][] = [];
  let previous: StructuredPatchHunk | undefined;
  const end = (): number => (previous ? previous.oldStart - 1 + previous.oldLines : 0);
  for (const hunk of [...mine, ...others].sort((a, b) => a.oldStart - b.oldStart || a.oldLines - b.oldLines)) {
    if (previous?.oldStart === hunk.oldStart && isDeepStrictEqual(previous.lines, hunk.lines)) continue;
    if (previous && touches(previous, hunk)) return undefined;
    result.push(
      lines.slice(end(), hunk.oldStart - 1),
      hunk.lines.flatMap((line) => (line.startsWith('+') ? line.slice(1) : [])),
    );
    previous = hunk;
  }
  return [...result, lines.slice(end())].flat().join('\n');
}
