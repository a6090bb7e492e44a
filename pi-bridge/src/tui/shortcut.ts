import { Key } from '@mariozechner/pi-tui';
import * as v from 'valibot';
import { oneLine } from '../../../common/src/protocol/text';

/** Spelled in this order, pi lets it through. It reserves `shift+ctrl+p`. */
export const DEFAULT_SHORTCUT = 'ctrl+shift+p';

const Block = v.optional(v.object({ shortcut: v.optional(v.unknown()) }), {});

/** A key in pi's notation, other than one that the user needs for typing. */
function isShortcut(key: string): boolean {
  const [, modifiers = '', base = ''] = /^((?:(?:ctrl|shift|alt|super)\+)*)([^+]+)$/.exec(key) ?? [];
  const named = Object.values(Key).some((name) => typeof name === 'string' && name.toLowerCase() === base);
  const types = (base.length === 1 || base === 'space') && !/ctrl|alt|super/.test(modifiers);
  return (named || /^[a-z0-9]$/.test(base)) && !types;
}

/** The key that opens the palette, from the environment or else the `commandPalette` settings block. */
export function chooseShortcut(variable: string | undefined, block: unknown): { key: string; problem?: string } {
  const fromVariable = Boolean(variable?.trim());
  const setting = v.is(Block, block) ? (block?.shortcut ?? DEFAULT_SHORTCUT) : { commandPalette: block };
  const wanted = fromVariable ? variable : setting;
  const key = typeof wanted === 'string' ? wanted.trim().toLowerCase() : '';
  if (isShortcut(key)) return { key };
  const source = fromVariable ? 'PI_COMMAND_PALETTE_KEY' : 'commandPalette.shortcut';
  const problem = `${source}: ${oneLine(JSON.stringify(wanted), 60)} is not a key like ctrl+alt+k. The palette stays on ${DEFAULT_SHORTCUT}.`;
  return { key: DEFAULT_SHORTCUT, problem };
}
