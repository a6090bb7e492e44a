import * as v from 'valibot';
import { command, option, whenBusy } from './command';

export const sessionCommands = {
  allSessions: command('allSessions', 'Resume Session from Any Project', "Lists every project's sessions.", {
    query: option(v.string(), 'The search to start with.'),
  }),
  renameSession: command('renameSession', 'Rename Session', 'Names the session that pi is in.', {
    name: option(v.string(), 'The new name. An empty one clears it.'),
  }),
  sessionInfo: command('sessionInfo', 'Session Info', 'Shows the model, context, tokens, cost and tool calls.', {}),
  exportSession: command('exportSession', 'Export Session', 'Writes the session to an HTML or JSONL file.', {
    file: option(v.string(), "Relative to pi's folder. JSONL if it ends in .jsonl, otherwise HTML."),
  }),
  copyReply: command('copyReply', 'Copy Last Reply', "Copies the text of pi's last reply.", {}),
  fork: command('fork', 'Fork Session', 'Starts a new session from before one of your messages.', {}),
  clone: command('clone', 'Clone Session', 'Continues in a copy of the conversation so far.', { whenBusy }),
  tree: command('tree', 'Go to Message', 'Moves to any message of this session, on any branch.', {}),
  reload: command('reload', 'Reload', "Reloads pi's extensions, skills, templates and settings.", {}),
  piSettings: command('piSettings', "Open pi's Settings", "Opens pi's own settings menu in its terminal.", {}),
  packages: command('packages', 'Packages', 'Lists, installs, updates and removes pi packages.', {}),
};
