import * as v from 'valibot';
import { action, command, option } from './command';

export const stashCommands = {
  stash: command('stash', 'Stash', 'Searches, restores, copies and deletes the texts that belong to no session.', {
    query: option(v.string(), 'The search to start with.'),
  }),
  stashPrompt: command('stashPrompt', 'Stash Prompt', 'Moves what is typed in pi into the stash.', {
    name: option(v.string(), "The entry's name. An empty one stands for the first line."),
  }),
  removed: command(
    'removed',
    'Recently Removed',
    'Puts back what has left the drafts or the stash in the last 30 days.',
    {},
  ),
};

/** Saves a draft or stash entry that is open as a document. `base` is its text as last loaded or saved. */
export const saveEntry = action('saveEntry', { box: v.string(), id: v.string(), base: v.string(), text: v.string() });

/** Undoes one deletion from the drafts or the stash. */
export const putBack = action('putBack', { removal: v.string() });
