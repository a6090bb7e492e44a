import type { Outcome } from '../../../common/src/protocol/interaction';
import type { Pi } from '../host';
import { refuseInOtherModes } from '../host/lifecycle/other-modes';
import { isShortcutTaken } from '../host/packages/claims';
import { paletteSetting } from '../host/terminal/palette-setting';
import { notifyInTerminal } from '../host/terminal/terminal';
import type { Run } from '../palette/page';
import type { Palette, SlashCommand } from '../palette/palette';
import { chooseShortcut, DEFAULT_SHORTCUT } from './shortcut';

const OPEN_PALETTE = {
  name: 'palette',
  description: 'Search everything pi can do',
  run: (query: string): Outcome => ({ open: { page: 'root', query } }),
};

/** Gives pi our slash commands and keys with each session, but for those that another package has. */
export function addEntryPoints(
  { host, commands }: Pi,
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

  const addKey = (key: string, description: string, run: () => void): boolean => {
    const isFree = !isShortcutTaken(host, key);
    if (isFree) commands.registerShortcut(key, description, run);
    return isFree;
  };

  host.onPi('session_start', ({ reason }) => {
    const hasRival = commands.belongsToAnother(OPEN_PALETTE.name);
    for (const { run, ...command } of [...added(), ...(hasRival ? [{ ...OPEN_PALETTE, name: 'pi-palette' }] : [])]) {
      commands.register(command, (args) => start((context) => run(args, context)));
    }

    const { key, problem } = chooseShortcut(process.env.PI_COMMAND_PALETTE_KEY, paletteSetting(host));
    // At once, so that the very next key is already the palette's.
    const isOurs = addKey(key, 'Open the palette', () => present(OPEN_PALETTE.run('')));
    for (const { key, description, run } of palette.shortcuts) addKey(key, description, () => start(run));

    // Another palette reads the same setting, so its having the key is no surprise.
    const clashes = !isOurs && !hasRival && key !== DEFAULT_SHORTCUT;
    const message = problem ?? (clashes && `Another extension has ${key}, so only /palette opens the palette.`);
    if (message && (reason === 'startup' || reason === 'reload')) notifyInTerminal(host, { message, level: 'warning' });
  });
}
