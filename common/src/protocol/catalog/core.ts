import * as v from 'valibot';
import { Attachment } from '../attachment';
import { action, command, deliverAs, option, whenBusy } from './command';

const THINKING_LEVELS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

const selectionArgs = {
  prompt: option(v.string(), 'Text to put before the selection.'),
  submit: option(v.boolean(), 'Send at once, as a message of its own.'),
  deliverAs,
};

export const coreCommands = {
  open: command('open', 'Palette', 'Searches every action and page at once.', {
    page: option(v.string(), 'The page to open, such as models, sessions, drafts or commands.'),
    query: option(v.string(), 'The search to start with.'),
  }),
  models: command('models', 'Switch Model', 'Lists the models that have credentials, scoped ones first.', {
    model: option(v.string(), 'The model to switch to, as provider/id.'),
  }),
  thinking: command('thinking', 'Set Thinking Level', 'Lists the levels that the current model supports.', {
    level: option(v.picklist(THINKING_LEVELS), 'The level to set.'),
  }),
  sessions: command('sessions', 'Resume Session', "Lists this project's sessions by activity.", {
    query: option(v.string(), 'The search to start with.'),
  }),
  newSession: command('newSession', 'New Session', 'Starts a session. What is typed in pi stays.', { whenBusy }),
  compact: command('compact', 'Compact Conversation', 'Summarises the conversation to free context.', {
    instructions: option(v.string(), 'What the summary should focus on.'),
    whenBusy,
  }),
  saveDraft: command('saveDraft', 'Save Draft', "Moves what is typed in pi into this session's drafts.", {}),
  restoreDraft: command(
    'restoreDraft',
    'Restore Latest Draft',
    "Moves the newest draft into pi's editor. What was typed there becomes a draft.",
    {},
  ),
  drafts: command('drafts', 'Drafts', 'Searches, previews, restores and deletes drafts.', {}),
  sendSelection: command(
    'sendSelection',
    'Send selection to pi',
    "Adds a marker for the selection at the cursor in pi's editor.",
    selectionArgs,
  ),
  askAboutSelection: command(
    'askAboutSelection',
    'Ask pi about selection',
    'Asks for a question, then submits it with the selection.',
    {},
  ),
  send: command('send', 'Send Message', 'Sends a message or runs a command. What is typed in pi stays.', {
    text: option(v.string(), 'The message, or a /command.'),
    deliverAs,
  }),
  abort: command('abort', 'Stop', 'Stops the run or compaction. Messages that were waiting become drafts.', {}),
  settings: command('settings', 'Palette Settings', 'Turns the switches of the bridge on and off.', {}),
  focus: command('focus', 'Focus Terminal', 'Shows the integrated terminal in which pi runs.', {}),
  selectTarget: command('selectTarget', 'Choose Running pi', 'Pins one running pi for this window.', {}),
  start: command('start', 'Start', 'Opens pi, with the bridge, in an integrated terminal.', {}),
  installBridge: command('installBridge', 'Install Bridge', 'Makes every pi load the bridge.', {}),
  doctor: command('doctor', 'Doctor', 'Says why there is no link to pi, and what to do.', {}),
  uninstallBridge: command('uninstallBridge', 'Uninstall Bridge', 'Undoes Install Bridge.', {}),
};

/** What every "send" command of an editor ends in. */
export const attach = action('attach', {
  ...selectionArgs,
  attachments: v.pipe(v.array(Attachment), v.minLength(1)),
  /** Ask the user for the prompt, then submit. */
  askForPrompt: v.optional(v.boolean()),
});
