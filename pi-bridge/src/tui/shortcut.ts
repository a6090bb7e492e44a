import * as v from 'valibot';
import { oneLine } from '../../../common/src/protocol/text';
import { Key } from '../pi/tui';

/**
 * Spelled in this order, pi lets the first through: it reserves `shift+ctrl+p`. The second is for the terminals
 * from which the first never reaches pi, such as VS Code's, plain tmux and Windows Terminal.
 */
export const DEFAULT_SHORTCUTS = ['ctrl+shift+p', 'ctrl+alt+p'];

const Block = v.optional(v.object({ shortcut: v.optional(v.unknown()) }), {});

/** A key in pi's notation, other than one that the user needs for typing. */
function isShortcut(key: string): boolean {
  const [, modifiers = '', base = ''] = /^((?:(?:ctrl|shift|alt|super)\+)*)([^+]+)$/.exec(key) ?? [];
  const named = Object.values(Key).some((name) => typeof name === 'string' && name.toLowerCase() === base);
  const types = (base.length === 1 || base === 'space') && !/ctrl|alt|super/.test(modifiers);
  return (named || /^[a-z0-9]$/.test(base)) && !types;
}

/** The keys that open the palette: one from the environment or the `commandPalette` settings block, or the defaults. */
export function chooseShortcuts(variable: string | undefined, block: unknown): { keys: string[]; problem?: string } {
  const fromVariable = Boolean(variable?.trim());
  const setting = v.is(Block, block) ? block?.shortcut : { commandPalette: block };
  const wanted = fromVariable ? variable : setting;
  if (wanted === undefined || wanted === null) return { keys: DEFAULT_SHORTCUTS };
  const key = typeof wanted === 'string' ? wanted.trim().toLowerCase() : '';
  if (isShortcut(key)) return { keys: [key] };
  const source = fromVariable ? 'PI_COMMAND_PALETTE_KEY' : 'commandPalette.shortcut';
  const problem = `${source}: ${oneLine(JSON.stringify(wanted), 60)} is not a key like ctrl+alt+k. The palette stays on ${DEFAULT_SHORTCUTS.join(' and ')}.`;
  return { keys: DEFAULT_SHORTCUTS, problem };
}
