import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RunDiff, TextDocument } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine } from '../../../../common/src/protocol/text';
import { hiddenChanges } from '../../changes/hidden-changes';
import { hunks } from '../../changes/hunks';
import type { Change, Run } from '../../changes/recording';
import { shownText } from '../../changes/snapshot';

const MAX_DIFF_LENGTH = 2_000_000;

export const MARKS = {
  pi: undefined,
  other: 'changed by a command or by you',
  both: 'also changed by a command or by you',
};

export function titleOf({ id, prompt }: Run): string {
  return prompt ? `Run ${id}: ${oneLine(prompt, 40)}` : `Run ${id}`;
}

export function statusOf({ before, after }: Change): RunDiff['files'][number]['status'] {
  if (before.kind === 'absent') return 'added';
  return after.kind === 'absent' ? 'deleted' : 'modified';
}

export function whyUnloaded({ before, after }: Change): string | undefined {
  if (after.kind === 'unloaded') return after.why;
  return before.kind === 'unloaded' ? before.why : undefined;
}

export function summaryOf(change: Change): string {
  const { before, after, reverted } = change;
  return dotted(reverted && 'reverted', statusOf(change), whyUnloaded(change), hiddenChanges(before, after));
}

export function textOf(change: Change, side: 'before' | 'after'): string {
  const why = whyUnloaded(change);
  return why ? `Not shown ${side} the run: ${why}.\n` : shownText(change[side]);
}

export function runDiff(run: Run, changes: Change[], title: string): RunDiff {
  const files = changes.map((change) => {
    const { path, label, by, before, after } = change;
    const mark = dotted(MARKS[by], hiddenChanges(before, after)) || undefined;
    return { path, label, mark, status: statusOf(change) };
  });
  return { run: run.id, title, files };
}

export async function unifiedDiff(changes: Change[], title: string): Promise<TextDocument> {
  let text = '';
  for (const change of changes) {
    const [label, status] = [oneLine(change.label, 4096), statusOf(change)];
    const fits = text.length < MAX_DIFF_LENGTH;
    text += `# ${label}: ${dotted(summaryOf(change), MARKS[change.by], !fits && 'open it alone to see its diff')}\n`;
    const body = fits && !whyUnloaded(change) && (await hunks(textOf(change, 'before'), textOf(change, 'after')));
    const [from, to] = [
      status === 'added' ? '/dev/null' : `a/${label}`,
      status === 'deleted' ? '/dev/null' : `b/${label}`,
    ];
    if (body) text += `--- ${from}\n+++ ${to}\n${body}`;
    await nextTurn();
  }
  return { title, text, extension: 'diff' };
}
