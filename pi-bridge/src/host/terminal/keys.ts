import { printable } from '../../../../common/src/protocol/text';
import { decodeKittyPrintable, getKeybindings, matchesKey } from '../../pi/tui';

export const FOCUS_GAINED = '\x1b[I';

export function isCharacter(key: string): boolean {
  return /^\P{Cc}$/u.test(key);
}

/** An input method sends several characters at once. */
export function isTyping(data: string): boolean {
  return /^\P{Cc}+$/u.test(decodeKittyPrintable(data) ?? data);
}

export function isPaste(data: string): boolean {
  return data.startsWith('\x1b[200~');
}

/** Empty for a key that adds no text. */
export function textTypedBy(data: string): string {
  return isTyping(data) || isPaste(data) ? printable(decodeKittyPrintable(data) ?? data) : '';
}

const EDITING_KEYS = [
  'backspace',
  'delete',
  'left',
  'right',
  'home',
  'end',
  'shift+enter',
  'alt+backspace',
  'ctrl+a',
  'ctrl+e',
  'ctrl+j',
  'ctrl+k',
  'ctrl+u',
  'ctrl+w',
] as const;

export type KeyKind = 'edit' | 'up' | 'down' | 'enter' | 'other';

/** What a key would do: edit a text, or move or choose in a list. */
export function kindOfKey(data: string): KeyKind {
  const keys = getKeybindings();
  if (isTyping(data) || isPaste(data) || EDITING_KEYS.some((key) => matchesKey(data, key))) return 'edit';
  if (keys.matches(data, 'tui.select.up')) return 'up';
  if (keys.matches(data, 'tui.select.down')) return 'down';
  return keys.matches(data, 'tui.select.confirm') ? 'enter' : 'other';
}

/** Text, a key, a paste or gained focus; not the terminal's own reports, such as lost focus. */
export function isFromUser(data: string): boolean {
  return !data.startsWith('\x1b') || /^(\[(\d[\d;:]*[u~]|[\d;:]*[A-D]$|I$)|O[A-D]$)/.test(data.slice(1));
}
