import type { EditorComponent } from '@earendil-works/pi-tui';
import type { Host } from '../lifecycle/host';
import { wrapMethod } from './wrap-method';

/** pi's prompt editor itself, which is there also while a dialog hides it or no session is live. */
export function editorComponent({ internals }: Host): (EditorComponent & { focused?: boolean }) | undefined {
  return internals.get('editor')?.terminal.editor;
}

/**
 * pi would hand a prompt that is submitted during a switch to the session it is discarding. Until the returned
 * function is called, the prompt stays in the editor instead.
 */
export function holdSubmissions({ internals }: Host): () => void {
  const terminal = internals.get('editor')?.terminal;
  if (!terminal) return () => undefined;
  const { defaultEditor, editor } = terminal;
  defaultEditor.disableSubmit = true;
  // The follow-up key and an extension's editor ignore that flag, and have cleared the text by the time they submit.
  const unwrap = [...new Set<object>([defaultEditor, editor])].map((owner) =>
    wrapMethod(owner, 'onSubmit', (_submit, [text]) => terminal.editor.setText(String(text))),
  );
  return () => {
    defaultEditor.disableSubmit = false;
    for (const undo of unwrap) undo();
  };
}
