import { decodeKittyPrintable } from '@mariozechner/pi-tui';

export const FOCUS_GAINED = '\x1b[I';

export function isCharacter(key: string): boolean {
  return /^\P{Cc}$/u.test(key);
}

/** An input method sends several characters at once. */
export function isTyping(data: string): boolean {
  return /^\P{Cc}+$/u.test(decodeKittyPrintable(data) ?? data);
}

/** Text, a key, a paste or gained focus; not the terminal's own reports, such as lost focus. */
export function isFromUser(data: string): boolean {
  return !data.startsWith('\x1b') || /^(\[(\d[\d;:]*[u~]|[\d;:]*[A-D]$|I$)|O[A-D]$)/.test(data.slice(1));
}
