import type { Outcome } from '../../../common/src/protocol/interaction';
import type { Pi } from '../host';
import { refuseInOtherModes } from '../host/lifecycle/other-modes';
import { paletteSetting } from '../host/packages/settings';
import { notifyInTerminal } from '../host/terminal/terminal';
import type { Run } from '../palette/page';
import type { Palette, SlashCommand } from '../palette/palette';
import { chooseShortcuts } from './shortcut';

const OPEN_PALETTE = {
  name: 'palette',
  description: 'Search everything pi can do',
  run: (query: string): Outcome => ({ open: { page: 'root', query } }),
};

/** Gives pi our slash commands and keys with each session, but for those that another package has. */
export function addEntryPoints(
  { host, ownCommands }: Pi,
  palette: Palette,
  start: (run: Run) => void,
  present: (outcome: Outcome) => void,
): void {
  palette.addSlashCommand(OPEN_PALETTE);
  const added = (): (SlashCommand & { description: string })[] =>
    [...palette.slashCommands.values()].flatMap(({ description, ...command }) =>
      description ? { ...command, description } : [],
    );
  refuseInOtherModes(host, added);

  host.onPi('session_start', ({ reason }) => {
    const hasRival = ownCommands.belongsToAnother(OPEN_PALETTE.name);
    for (const { run, ...command } of [...added(), ...(hasRival ? [{ ...OPEN_PALETTE, name: 'pi-palette' }] : [])]) {
      ownCommands.register(command, (args) => start((context) => run(args, context)));
    }

    const { keys, problem } = chooseShortcuts(process.env.PI_COMMAND_PALETTE_KEY, paletteSetting(host));
    // At once, so that the very next key is already the palette's.
    const open = (): void => present(OPEN_PALETTE.run(''));
    const ours = keys.filter((key) => ownCommands.registerShortcut(key, 'Open the palette', open));
    for (const { key, description, run } of palette.shortcuts) {
      ownCommands.registerShortcut(key, description, () => start(run));
    }

    // Another palette reads the same setting, so its having the key is no surprise.
    const clashes = ours.length === 0 && !hasRival;
    const message =
      problem ?? (clashes && `Another extension has ${keys.join(' and ')}, so only /palette opens the palette.`);
    if (message && (reason === 'startup' || reason === 'reload')) notifyInTerminal(host, { message, level: 'warning' });
  });
}
