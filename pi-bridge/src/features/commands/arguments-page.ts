import type { Suggestion } from '../../host/commands';
import type { Page, PageRow, Run } from '../../palette/page';
import type { PageRef } from '../../protocol/pages';
import { keepingUnsent } from '../deliver';
import { type Command, type CommandKit, commandLine, listCommands, runCommand } from './dispatch';

export function argumentsRef({ name, source }: Command, query?: string): PageRef {
  return { page: 'arguments', params: { name, source }, query };
}

/** The query is the command's arguments. The first row runs them as typed; the others are its completions. */
export function argumentsPage(kit: CommandKit): Page {
  const commandFor = async ({ name = '', source }: Record<string, string>): Promise<Command> => {
    const command = (await listCommands(kit)).find((known) => known.name === name && known.source === source);
    if (!command?.served) throw new Error(`Command not found: /${name}.`);
    return command;
  };

  const runWith = (command: Command, args: string): Run => {
    return (context) => runCommand(kit, context, command, args.trim());
  };

  const typedRow = (command: Command, args: string): PageRow => {
    const line = commandLine(command.name, args);
    const send = runWith(command, args);
    const run: Run = (context) =>
      keepingUnsent(
        context,
        () => line,
        async () => send(context),
      );
    return {
      id: `typed/${args}`,
      label: line,
      description: command.description,
      actions: [{ id: 'run', title: 'Run', role: 'primary', run: args.trim() ? run : send }],
    };
  };

  const completionRow = (command: Command, { value, label, description }: Suggestion): PageRow => ({
    id: `completion/${value}`,
    label,
    description,
    group: 'Completions',
    actions: [
      { id: 'run', title: 'Run', role: 'primary', run: runWith(command, value) },
      {
        id: 'complete',
        title: 'Complete and go on typing',
        role: 'secondary',
        icon: 'edit',
        stays: true,
        run: () => ({ open: argumentsRef(command, value) }),
      },
    ],
  });

  return {
    id: 'arguments',
    title: ({ name = '' }) => `/${name}`,
    placeholder: 'Arguments',
    load: () => [],
    async find({ params, query, signal, show }) {
      const command = await commandFor(params);
      const typed = typedRow(command, query);
      // Enter must not wait for slow completions.
      show([typed]);
      const complete = command.source === 'builtin' ? kit.palette.slashCommands.get(command.name)?.complete : undefined;
      const suggestions = await (complete?.(query) ?? kit.commands.completeArguments(command.name, query, signal));
      return [typed, ...suggestions.map((suggestion) => completionRow(command, suggestion))];
    },
  };
}
