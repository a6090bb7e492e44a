import { catalog } from '../../../../common/src/protocol/catalog';
import type { Kit } from '../../kit';

export function addCopyEditor({ palette, editor }: Kit): void {
  palette.addAction(catalog.copyEditor, () => {
    if (!editor.text.trim()) throw new Error("Nothing to copy: pi's editor is empty.");
    return { copy: editor.text, message: "Copied the text in pi's editor." };
  });
  palette.addRootAction(catalog.copyEditor, {
    order: 40,
    label: 'Editor: Copy Content',
    description: 'Copy what is typed',
  });
}
