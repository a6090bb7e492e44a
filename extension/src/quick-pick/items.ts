import * as vscode from 'vscode';
import type { PageFrame } from '../../../common/src/client/page-frame';
import type { ActionRole, Row, RowAction } from '../../../common/src/protocol/pages';
import { dotted } from '../../../common/src/protocol/text';
import { literal } from './literal';

export interface Item extends vscode.QuickPickItem {
  row?: Row;
  /** The row's place among the page's rows. */
  index?: number;
  showsMore?: boolean;
}

export interface ActionButton extends vscode.QuickInputButton {
  action: RowAction;
}

const ROLE_ICONS: Partial<Record<ActionRole, string>> = { preview: 'eye', copy: 'copy', delete: 'trash' };
const ROLE_KEYS: Partial<Record<ActionRole, string>> = {
  preview: process.platform === 'darwin' ? 'Cmd+P' : 'Ctrl+P',
  delete: process.platform === 'darwin' ? 'Cmd+D' : 'Ctrl+D',
  secondary: 'Tab',
};

export function buttonsFor(actions: RowAction[]): ActionButton[] {
  return actions
    .filter(({ role }) => role !== 'primary')
    .map((action) => {
      const key = action.role && ROLE_KEYS[action.role];
      const icon = action.icon ?? (action.role && ROLE_ICONS[action.role]) ?? 'play';
      return { action, iconPath: new vscode.ThemeIcon(icon), tooltip: key ? `${action.title} (${key})` : action.title };
    });
}

/** The bridge has already searched and ranked, so every item is marked to bypass VS Code's filter. */
export function itemsFor({ rows, result, hiddenCount }: PageFrame): Item[] {
  const items: Item[] = [];
  rows.forEach((row, index) => {
    if (row.group && row.group !== rows[index - 1]?.group) {
      items.push({ label: literal(row.group), kind: vscode.QuickPickItemKind.Separator });
    }
    items.push({
      row,
      index,
      label: literal(row.label) + (row.opens ? ' $(chevron-right)' : ''),
      description: dotted(row.current && '$(check) current', row.description && literal(row.description)),
      detail: row.detail && literal(row.detail),
      buttons: buttonsFor(row.actions),
      alwaysShow: true,
    });
  });
  if (hiddenCount > 0) {
    items.push({
      label: '$(ellipsis) Show more',
      description: `${hiddenCount} more`,
      showsMore: true,
      alwaysShow: true,
    });
  }
  const note = result?.note ?? (result && !result.loading && rows.length === 0 ? 'Nothing matches' : undefined);
  // A long path would push the cause out of sight.
  const cause = note && note.length > 80 ? /: (.+)/.exec(note)?.[1] : undefined;
  if (note) items.push({ label: `$(info) ${literal(note)}`, detail: cause && literal(cause), alwaysShow: true });
  return items;
}
