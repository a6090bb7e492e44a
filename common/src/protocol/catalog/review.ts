import * as v from 'valibot';
import { action, command, option } from './command';

const run = option(v.number(), 'The number of the run. By default, the last one that changed files.');

export const reviewCommands = {
  review: command('review', 'Review Changes', 'Shows what changed during the last run.', { run }),
  reviewRuns: command('reviewRuns', 'Review Earlier Run', 'Lists the runs that changed files.', {}),
  revertFile: {
    ...command('revertFile', 'Revert a File', 'Puts one file back as it was before the run.', {
      run,
      path: option(v.string(), "The file, absolute or relative to pi's folder."),
    }),
    icon: '$(discard)',
  },
  revertRun: {
    ...command('revertRun', 'Revert Run', "Takes back pi's own edits and writes of a run.", { run }),
    icon: '$(history)',
  },
  undoRevert: command('undoRevert', 'Undo Revert', 'Brings back what the latest revert took away.', {}),
  showEdit: command('showEdit', 'Show Proposed Edit', 'Opens the diff of the edit that waits for approval.', {}),
  acceptEdit: {
    ...command('acceptEdit', 'Accept Proposed Edit', 'Lets pi write the right side of the diff.', {}),
    icon: '$(check)',
  },
  allowTool: {
    ...command(
      'allowTool',
      'Allow Tool for This Session',
      'Accepts the call that waits, and asks no more about that tool in this session.',
      {},
    ),
    icon: '$(check-all)',
  },
  rejectEdit: {
    ...command('rejectEdit', 'Reject Proposed Edit', 'Refuses the edit, and tells the model why.', {
      reason: option(v.string(), 'The reason to give, without asking for one.'),
    }),
    icon: '$(circle-slash)',
  },
};

/** Answers with one side of a changed file, as a document. */
export const changedText = action('changedText', {
  run: v.number(),
  path: v.string(),
  side: v.picklist(['before', 'after']),
});
