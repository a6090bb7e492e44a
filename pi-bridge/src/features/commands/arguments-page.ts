import type { PageRef } from '../../../../common/src/protocol/pages';
import type { Suggestion } from '../../host/packages/own-commands';
import { notifyInTerminal } from '../../host/terminal/terminal';
import type { Page, PageAction, PageRow, Run } from '../../palette/page';
import { type Command, type CommandKit, commandLine, listCommands, runCommand } from './dispatch';

export function argumentsRef({ name, source }: Command, query?: string): PageRef {
  return { page: 'arguments', params: { name, source }, query };
}

/** One opening's arguments: as they stand, and as they stood when a row was last chosen. */
interface Typing {
  latest: string;
  used?: string;
}

/** From the moment that one of the row's actions runs, that action answers for the arguments. */
function using(typing: Typing, args: string, row: PageRow): PageRow {
  const actions = row.actions?.map((action): PageAction => ({
    ...action,
    run: (context) => {
      typing.used = args;
      return action.run(context);
    },
  }));
  return { ...row, actions };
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
    const run: Run = (context) => {
      context.protect(line);
      return send(context);
    };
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

  /** By the opening's `params`, which is one object for as long as the page is open. */
  const openings = new WeakMap<object, Typing>();
  const typingIn = (params: object): Typing => {
    const typing = openings.get(params) ?? { latest: '' };
    openings.set(params, typing);
    return typing;
  };

  const keepUnused = async (name: string, { latest, used }: Typing): Promise<void> => {
    if (!latest.trim() || latest === used) return;
    const kept = await kit.palette.environment.keep([commandLine(name, latest)]);
    notifyInTerminal(kit.host, { message: `/${name} was not run. ${kept}`, level: 'info' });
  };

  return {
    id: 'arguments',
    title: ({ name = '' }) => `/${name}`,
    placeholder: 'Arguments',
    takesText: true,
    load({ params, signal }) {
      signal.addEventListener('abort', () => void keepUnused(params.name ?? '', typingIn(params)));
      return [];
    },
    async find({ params, query, signal, show }) {
      const typing = typingIn(params);
      typing.latest = query;
      const command = await commandFor(params);
      const typed = using(typing, query, typedRow(command, query));
      // Enter must not wait for slow completions.
      show([typed]);
      const complete = command.source === 'builtin' ? kit.palette.slashCommands.get(command.name)?.complete : undefined;
      const suggestions = await (complete?.(query) ?? kit.commands.completeArguments(command.name, query, signal));
      return [typed, ...suggestions.map((suggestion) => using(typing, query, completionRow(command, suggestion)))];
    },
  };
}
