import * as v from 'valibot';
import { command, option } from './command';

export const slashCommands = {
  run: command('run', 'Run Command', 'Runs a command, skill or template. Without one, lists the commands.', {
    command: option(v.string(), 'The command and its arguments, such as /review src.'),
  }),
  queue: command('queue', 'Queued Messages', 'Lists waiting steers and follow-ups, and takes them back.', {}),
  copyEditor: command('copyEditor', 'Copy Editor Content', 'Copies what is typed in pi.', {}),
  answer: command('answer', 'Answer Waiting Question', 'Opens the dialog that pi is waiting on.', {}),
};
