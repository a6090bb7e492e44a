import type { KeyId } from '@earendil-works/pi-tui';
import type { ActionRole, Row, RowAction } from '../../../common/src/protocol/pages';
import { isCharacter } from '../host/terminal/keys';
import { getKeybindings, matchesKey } from '../pi/tui';
import type { Hint } from './panel';

/** The first of each is the one in the hints. VS Code's terminal keeps Ctrl+P for itself. */
export const ROLE_KEYS = {
  primary: ['enter'],
  secondary: ['tab'],
  preview: ['ctrl+o', 'ctrl+p'],
  copy: ['ctrl+y'],
  delete: ['ctrl+d'],
} as const satisfies Record<ActionRole, KeyId[]>;

export const MENU_KEY = 'ctrl+x';
export const UNDO_KEY = 'ctrl+z';

/** Stands for choosing a row that opens a page. */
export const OPEN: RowAction = { id: '', title: 'Open', role: 'primary' };

export interface Binding {
  action: RowAction;
  /** Absent for an action of the page. */
  row?: Row;
  keys: string[];
}

export function isKey(data: string, ...keys: readonly string[]): boolean {
  return keys.some((key) => matchesKey(data, key as KeyId));
}

export function isCancel(data: string): boolean {
  return getKeybindings().matches(data, 'tui.select.cancel');
}

/** How far a key moves through a list or a text, by the user's own bindings for pi's lists. */
export function stepOf(data: string, pageSize: number): number | undefined {
  const steps = [
    ['tui.select.up', -1],
    ['tui.select.down', 1],
    ['tui.select.pageUp', -pageSize],
    ['tui.select.pageDown', pageSize],
  ] as const;
  return steps.find(([binding]) => getKeybindings().matches(data, binding))?.[1];
}

/** A key goes to the first action that wants it, and a row's come before the page's. A letter is always typing. */
export function bind(row: Row | undefined, pageActions: RowAction[]): Binding[] {
  const taken = new Set<string>();
  const binding = (action: RowAction, owner?: Row): Binding => {
    const wanted = [...(action.key ? [action.key] : []), ...(action.role ? ROLE_KEYS[action.role] : [])];
    const keys = [...new Set(wanted)].filter((key) => !taken.has(key) && !isCharacter(key));
    for (const key of keys) taken.add(key);
    return { action, row: owner, keys };
  };
  const rowActions = [...(row?.opens ? [OPEN] : []), ...(row?.actions ?? [])];
  return [...rowActions.map((action) => binding(action, row)), ...pageActions.map((action) => binding(action))];
}

export function hintsFor(bindings: Binding[]): Hint[] {
  return bindings.flatMap(({ action, keys: [key] }) => (key ? { key, title: action.title } : []));
}
