import { saveEntry } from '../../../../common/src/protocol/catalog/stash';
import type { Outcome, TextDocument } from '../../../../common/src/protocol/interaction';
import { dotted, oneLine, plural, printable, relativeTime } from '../../../../common/src/protocol/text';
import type { ActionContext } from '../../palette/action-context';
import type { PageAction, PageRow } from '../../palette/page';
import { removalOutcome } from './removed-page';
import type { Entry, TextStore } from './text-store';

/** What differs between the rows of the Drafts page and the Stash page. */
export interface RowKind {
  /** Of a document. */
  title: string;
  /** Returns whether the editor's text became a draft. */
  restore(store: TextStore, id: string): Promise<boolean>;
  move: { title: string; icon: string; target: () => TextStore };
  keys?: { copy: string; delete: string };
}

export function restored(title: string, parked: boolean): Outcome {
  return { message: `${title} restored.${parked ? ' What was typed is now the newest draft.' : ''}` };
}

export async function saveEdit(store: TextStore, id: string, base: string, text: string): Promise<Outcome> {
  if (await store.rewrite(id, base, text)) return { message: `Saved the ${store.noun}.` };
  return { message: `That ${store.noun} has changed or gone since you opened it, so yours is saved as a new one.` };
}

/** Each action reads the entry again: another pi may have changed it since the page was loaded. */
function actionsFor(kind: RowKind, store: TextStore, id: string): PageAction[] {
  const { title, move, keys } = kind;
  const document = (): TextDocument => ({ title, text: store.get(id).text, extension: 'md' });
  const restore = async (): Promise<Outcome> => restored(title, await kind.restore(store, id));
  const copy = (): Outcome => ({ copy: store.get(id).text, message: `${title} copied.` });
  const transfer = (): Promise<Outcome> => store.moveTo(move.target(), id).then(() => ({}));
  const remove = async (): Promise<Outcome> => removalOutcome(`${title} deleted.`, await store.remove([id]));
  const edit = async (context: ActionContext): Promise<Outcome> => {
    const opened = document();
    if (context.surface.kind === 'editor') {
      return { document: { ...opened, edit: { save: { action: saveEntry.id, args: { box: store.name, id } } } } };
    }
    const text = await context.editor({ title, value: printable(opened.text) });
    context.protect(text);
    return saveEdit(store, id, opened.text, text);
  };
  return [
    { id: 'restore', title: 'Restore', role: 'primary', run: restore },
    { id: 'preview', title: 'Preview', role: 'preview', stays: true, run: () => ({ document: document() }) },
    { id: 'edit', title: 'Open in editor', icon: 'edit', key: 'ctrl+g', run: edit },
    { id: 'copy', title: 'Copy', role: 'copy', key: keys?.copy, stays: true, run: copy },
    { id: 'move', title: move.title, icon: move.icon, key: 'ctrl+t', stays: true, run: transfer },
    { id: 'delete', title: 'Delete', role: 'delete', key: keys?.delete, stays: true, run: remove },
  ];
}

export function entryRow(kind: RowKind, store: TextStore, entry: Entry): PageRow {
  const { text, name, time } = store.describe(entry);
  return {
    id: `${store.name}/${entry.id}`,
    label: oneLine(name || text, 50),
    description: dotted(relativeTime(time), plural(text.split('\n').length, 'line'), name && oneLine(text, 80)),
    text,
    actions: actionsFor(kind, store, entry.id),
  };
}
