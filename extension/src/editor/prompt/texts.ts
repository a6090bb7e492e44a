import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { DocumentEdit } from '../../../../common/src/protocol/interaction';
import { ownedQuery } from '../schemes';
import { tabsOf } from '../tabs';

const KEY = 'editableTexts';

export interface EditableText {
  piId: string;
  /** As last loaded or saved. */
  base: string;
  changedAt: number;
  edit: DocumentEdit;
}

/**
 * What stands behind each editable document, by its address. It is kept with the workspace, because after a reload
 * VS Code restores a tab, and its unsaved changes, only if the document can still be read.
 */
export class EditableTexts {
  /** Read once: the storage's echo of one write can overtake the next. */
  private all: Record<string, EditableText>;

  constructor(private readonly storage: vscode.Memento) {
    this.all = storage.get(KEY, {});
  }

  get(uri: vscode.Uri): EditableText {
    const text = this.all[String(uri)];
    if (!text) throw vscode.FileSystemError.FileNotFound(uri);
    return text;
  }

  async set(uri: vscode.Uri, text: Omit<EditableText, 'changedAt'>): Promise<void> {
    this.all = { ...this.all, [String(uri)]: { ...text, changedAt: Date.now() } };
    await this.storage.update(KEY, this.all);
  }

  /** The tab that already edits the same thing in the same pi, or else a new address like `template`. */
  addressFor(piId: string, edit: DocumentEdit, template: vscode.Uri): vscode.Uri {
    const isSame = (text: EditableText): boolean =>
      text.piId === piId && JSON.stringify(text.edit) === JSON.stringify(edit);
    const [address] = this.open().find(([, text]) => isSame(text)) ?? [];
    return address === undefined
      ? template.with({ query: ownedQuery(piId, randomBytes(4).toString('hex')) })
      : vscode.Uri.parse(address);
  }

  async forgetClosed(): Promise<void> {
    this.all = Object.fromEntries(this.open());
    await this.storage.update(KEY, this.all);
  }

  private open(): [string, EditableText][] {
    return Object.entries(this.all).filter(([address]) => tabsOf(vscode.Uri.parse(address)).length > 0);
  }
}
