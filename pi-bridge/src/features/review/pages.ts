import type { Outcome } from '../../../../common/src/protocol/interaction';
import { dotted, plural, relativeTime } from '../../../../common/src/protocol/text';
import type { Change, Run } from '../../changes/recording';
import type { Runs } from '../../changes/runs';
import type { ActionContext } from '../../palette/action-context';
import type { Page, PageAction, PageRow } from '../../palette/page';
import { MARKS, runDiff, summaryOf, titleOf, unifiedDiff } from './describe';
import type { Reverter } from './revert';

export const NO_CHANGES = 'No run of this pi has changed a file yet.';

function filesOf({ id }: Run): Outcome {
  return { open: { page: 'changes', params: { run: String(id) } } };
}

/** A run in the best form that the surface has. */
export async function review(run: Run, { surface }: ActionContext): Promise<Outcome> {
  if (surface.kind === 'terminal') return filesOf(run);
  const message = run.note;
  if (surface.kind === 'editor') return { diff: runDiff(run, run.changes, titleOf(run)), message };
  return { document: await unifiedDiff(run.changes, titleOf(run)), message };
}

function previewAction(changes: Change[], title: string): PageAction {
  const run = async (): Promise<Outcome> => ({ document: await unifiedDiff(changes, title) });
  return { id: 'preview', title: 'Preview the diff', role: 'preview', stays: true, run };
}

function revertAction(run: PageAction['run']): PageAction {
  return { id: 'revert', title: 'Revert', role: 'delete', icon: 'discard', stays: true, run };
}

function undoActions(reverter: Reverter, changes: Change[]): PageAction[] {
  const reverted = changes.filter((change) => change.reverted);
  const run = (): Promise<Outcome> => reverter.undo(reverted);
  return reverted.length > 0
    ? [{ id: 'undo', title: 'Undo revert', icon: 'redo', key: 'ctrl+r', stays: true, run }]
    : [];
}

export function runsPage(runs: Runs, reverter: Reverter): Page {
  const toRow = (run: Run): PageRow => {
    const { changes } = run;
    const reverted = changes.filter((change) => change.reverted).length;
    return {
      id: String(run.id),
      label: run.prompt || 'A run with no prompt',
      description: dotted(
        `run ${run.id}`,
        plural(changes.length, 'file'),
        reverted > 0 && `${reverted} reverted`,
        relativeTime(run.startedAt),
      ),
      text: changes.map(({ label }) => label).join(' '),
      actions: [
        { id: 'review', title: 'Review', role: 'primary', run: (context) => review(run, context) },
        { id: 'files', title: 'List the files', role: 'secondary', icon: 'files', run: () => filesOf(run) },
        previewAction(changes, titleOf(run)),
        revertAction((context) => reverter.revertRun(run, context)),
        ...undoActions(reverter, changes),
      ],
    };
  };
  return {
    id: 'runs',
    title: 'Changes',
    placeholder: 'Search runs by prompt or file',
    empty: NO_CHANGES,
    load: async () => (await runs.all()).map(toRow),
  };
}

export function changesPage(runs: Runs, reverter: Reverter): Page {
  const toRow = (run: Run, change: Change): PageRow => {
    const { path, label, by, reverted } = change;
    const show = async ({ surface }: ActionContext): Promise<Outcome> =>
      surface.kind === 'editor'
        ? { diff: runDiff(run, [change], `Run ${run.id}: ${label}`) }
        : { document: await unifiedDiff([change], label) };
    return {
      id: path,
      label,
      description: dotted(summaryOf(change), MARKS[by]),
      group: by === 'pi' ? "pi's edits" : 'Other changes',
      actions: [
        { id: 'show', title: 'Show the diff', role: 'primary', run: show },
        previewAction([change], label),
        ...(reverted ? undoActions(reverter, [change]) : [revertAction((it) => reverter.revertFile(change, it))]),
      ],
    };
  };
  return {
    id: 'changes',
    title: ({ run }) => (run ? `Files of Run ${run}` : 'Changed Files'),
    placeholder: 'Search files',
    empty: NO_CHANGES,
    async load({ params, note }) {
      const run = await runs.find(params.run ? Number(params.run) : undefined);
      const problem = (run ?? runs.last)?.note;
      if (problem) note(problem);
      return run?.changes.map((change) => toRow(run, change)) ?? [];
    },
  };
}
