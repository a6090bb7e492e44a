import type { Host } from '../lifecycle/host';
import { wrapMethod } from './wrap-method';

/**
 * pi would hand a prompt that is submitted during a switch to the session it is discarding. Until the returned
 * function is called, the prompt stays in the editor instead.
 */
export function holdSubmissions({ terminal }: Host): () => void {
  const { defaultEditor = {}, editor = {} } = terminal;
  defaultEditor.disableSubmit = true;
  // The follow-up key and an extension's editor pay that no heed, and have cleared the text by the time they submit.
  const unwrap = [...new Set<object>([defaultEditor, editor])].map((owner) =>
    wrapMethod(owner, 'onSubmit', (_submit, [text]) => terminal.editor?.setText?.(String(text))),
  );
  return () => {
    defaultEditor.disableSubmit = false;
    for (const undo of unwrap) undo();
  };
}

/** Call once a reload has begun. pi gives the keyboard to its "Reloading" box, which drops every key. */
export function keepTyping({ terminal: { ui, editor } }: Host): void {
  if (editor) ui?.setFocus?.(editor);
}
