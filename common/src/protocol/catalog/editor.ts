import * as v from 'valibot';
import { action, command, deliverAs, option } from './command';

const sendArgs = {
  prompt: option(v.string(), 'Text to put before the marker.'),
  submit: option(v.boolean(), 'Send at once, as a message of its own.'),
  deliverAs,
};

export const editorCommands = {
  sendProblems: command(
    'sendProblems',
    'Send Problems',
    "Adds a marker for the active file's problems, or with no file open for the workspace's.",
    sendArgs,
  ),
  sendWorkspaceProblems: command(
    'sendWorkspaceProblems',
    'Send Workspace Problems',
    'Adds a marker for the problems of every file.',
    sendArgs,
  ),
  fixProblem: command('fixProblem', 'Fix with pi', "Asks pi to fix the problems on the cursor's line.", {}),
  sendFiles: command(
    'sendFiles',
    'Send file to pi',
    'Adds a marker for the active file, or for each file and folder that was clicked.',
    sendArgs,
  ),
  sendTerminalSelection: command(
    'sendTerminalSelection',
    'Send terminal selection to pi',
    'Adds a marker for what is selected in the active terminal.',
    sendArgs,
  ),
  sendLastCommand: command(
    'sendLastCommand',
    'Send last command to pi',
    "Adds a marker for the active terminal's last command, with its output and exit code.",
    sendArgs,
  ),
  sendChange: command(
    'sendChange',
    'Send change to pi',
    'Adds a marker for the git diff of the active file, or of each file clicked in Source Control.',
    sendArgs,
  ),
  compose: command('compose', 'Compose', "Opens pi's prompt as a Markdown document.", {}),
  sendPrompt: {
    ...command('sendPrompt', 'Send Composed Prompt', 'Sends the Compose document and closes it.', {}),
    icon: '$(send)',
  },
  lastAnswer: command('lastAnswer', 'Show Last Answer', "Opens pi's last answer as Markdown.", {}),
  codeBlocks: command(
    'codeBlocks',
    'Insert Code from Last Answer',
    'Lists the code blocks of the last answer, to insert or copy.',
    {},
  ),
};

const composed = { text: v.string(), base: v.string() };
export const saveComposed = action('compose.save', composed);
export const sendComposed = action('compose.send', composed);

/** The page of the commands, skills and templates that a prompt can start with. */
export const COMPLETIONS_PAGE = 'completions';
