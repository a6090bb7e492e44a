import { dotted } from '../../../../common/src/protocol/text';
import { type EditorFiller, fillEditor } from '../../kit/fill-editor';
import type { Page, PageAction, PageRow, Run } from '../../palette/page';
import { argumentsRef } from './arguments-page';
import { type Command, type CommandKit, listCommands, runCommand } from './dispatch';
import { noteUse, recentFirst } from './recent';

function toRow({ name, description, source, origin, own }: Command, actions: PageAction[]): PageRow {
  return {
    id: `${source}/${name}`,
    label: `/${name}`,
    description: dotted(own ? 'Pi Palette' : (origin ?? source), description),
    text: description,
    actions,
  };
}

export function addCommandPages(kit: CommandKit, drafts: EditorFiller): void {
  const listing =
    (sources: Command['source'][], actionsOf: (command: Command) => PageAction[]): Page['load'] =>
    async () => {
      const commands = (await listCommands(kit)).filter(({ source, served }) => served && sources.includes(source));
      return recentFirst(commands).map((command) => toRow(command, actionsOf(command)));
    };

  const running = (command: Command): PageAction[] => [
    { id: 'run', title: 'Run', role: 'primary', run: (context) => runCommand(kit, context, command, '') },
    {
      id: 'arguments',
      title: 'Run with arguments',
      role: 'secondary',
      icon: 'edit',
      stays: true,
      run: () => ({ open: argumentsRef(command) }),
    },
  ];

  const filling = ({ name }: Command): PageAction[] => {
    const run: Run = () => {
      noteUse(name);
      return fillEditor(drafts, `/${name}`, `/${name} `);
    };
    return [{ id: 'fill', title: "Put in pi's editor", role: 'primary', run }];
  };

  kit.palette.addPage(
    {
      id: 'commands',
      title: 'Commands',
      placeholder: 'Run a command',
      load: listing(['builtin', 'extension'], running),
    },
    { order: 150, description: "Run one of pi's commands, or an extension's" },
  );
  kit.palette.addPage(
    {
      id: 'skills',
      title: 'Skills',
      placeholder: "Put a skill in pi's editor",
      empty: 'This pi has no skills.',
      load: listing(['skill'], filling),
    },
    { order: 160, description: 'Start a prompt with a skill' },
  );
  kit.palette.addPage(
    {
      id: 'templates',
      title: 'Templates',
      placeholder: "Put a template in pi's editor",
      empty: 'This pi has no prompt templates.',
      load: listing(['prompt'], filling),
    },
    { order: 170, description: 'Start a prompt from a template' },
  );
}
