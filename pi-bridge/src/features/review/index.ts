import path from 'node:path';
import { changedText, reviewCommands } from '../../../../common/src/protocol/catalog/review';
import type { ParamsOf } from '../../../../common/src/protocol/methods';
import { lastRunChanged } from '../../../../common/src/protocol/review';
import { dotted } from '../../../../common/src/protocol/text';
import { realPath } from '../../../../common/src/storage/paths';
import type { Change, Run } from '../../changes/recording';
import { Runs } from '../../changes/runs';
import type { RunEnding } from '../../host/lifecycle/run-tracker';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';
import { capture } from './capture';
import { MARKS, summaryOf, textOf } from './describe';
import { changesPage, NO_CHANGES, review, runsPage } from './pages';
import { Reverter } from './revert';

function changeOf({ id, cwd, changes }: Run, file: string): Change {
  const absolute = path.resolve(cwd, file);
  const at = (wanted: string): Change | undefined => changes.find((change) => change.path === wanted);
  const change = at(absolute) ?? at(realPath(absolute));
  if (!change) throw new Error(`${file} did not change in run ${id}.`);
  return change;
}

function pickFile({ id, changes }: Run, context: ActionContext): Promise<string> {
  const choices = changes
    .filter(({ reverted }) => !reverted)
    .map((it) => ({ id: it.path, label: it.label, description: dotted(summaryOf(it), MARKS[it.by]) }));
  if (choices.length === 0) throw new Error(`Every file of run ${id} is already reverted.`);
  return context.select(`Revert which file of run ${id}?`, choices);
}

export function addReview(kit: Kit): void {
  const { palette } = kit;
  const runs = new Runs();
  const summary = (ending?: RunEnding): ParamsOf<typeof lastRunChanged> => {
    const { id = 0, changes = [] } = runs.last ?? {};
    return { run: id, files: changes.filter(({ reverted }) => !reverted).length, ...ending };
  };
  const announce = (ending?: RunEnding): void => palette.editors.notify(lastRunChanged, summary(ending));
  const reverter = new Reverter(runs, palette.editors, announce);
  // A diff viewer asks for every text of the run that it was given, which may be one that is still under way.
  let reviewed: Run | undefined;
  const find = async (id: number | undefined): Promise<Run> => {
    const run = await runs.find(id);
    if (!run) throw new Error(runs.last?.note ? `${NO_CHANGES} ${runs.last.note}` : NO_CHANGES);
    return run;
  };

  capture(kit, runs, (ending) => {
    reviewed = undefined;
    announce(ending);
  });
  palette.editors.on('attached', (channel) => channel.notify(lastRunChanged, summary()));

  palette.addPage(runsPage(runs, reverter), { order: 138, description: 'Review and revert what runs changed' });
  palette.addPage(changesPage(runs, reverter));
  palette.addAction(reviewCommands.reviewRuns, () => ({ open: { page: 'runs' } }));
  palette.addAction(reviewCommands.review, async ({ run: id }, context) => {
    const run = await runs.find(id);
    if (!run) return { message: [NO_CHANGES, runs.last?.note].filter(Boolean).join(' ') };
    reviewed = run;
    const outcome = await review(run, context);
    const isEarlier = id === undefined && run.id < (runs.last?.id ?? 0);
    return isEarlier ? { ...outcome, message: `The last run changed no files. This is run ${run.id}.` } : outcome;
  });
  palette.addAction(changedText, async ({ run: id, path: file, side }) => {
    const change = changeOf(reviewed?.id === id ? reviewed : await find(id), file);
    return { document: { title: change.label, text: textOf(change, side), extension: path.extname(file).slice(1) } };
  });
  palette.addAction(reviewCommands.revertRun, async ({ run }, context) => reverter.revertRun(await find(run), context));
  palette.addAction(reviewCommands.revertFile, async ({ run: id, path: file }, context) => {
    const run = await find(id);
    return reverter.revertFile(changeOf(run, file ?? (await pickFile(run, context))), context);
  });
  palette.addAction(reviewCommands.undoRevert, () => reverter.undo(runs.latestRevert()));

  palette.addRootAction(reviewCommands.review, {
    order: 70,
    label: 'Changes: Review',
    description: 'What the last run changed',
    available: () => Boolean(runs.current ?? runs.last?.changes.length),
  });
  palette.addRootAction(reviewCommands.undoRevert, {
    order: 71,
    label: 'Changes: Undo Revert',
    description: 'Bring back what the latest revert took away',
    available: () => runs.latestRevert().length > 0,
  });
}
