import * as v from 'valibot';
import { action, deliverAs } from './command';

/** Adds text at the cursor in pi's editor, without submitting it. */
export const insertText = action('insertText', { text: v.string() });

/** Sends text that the user may not have written: it runs no command and expands no marker. `lead` is what they did write at its start. */
export const sendPlainText = action('sendPlainText', { text: v.string(), deliverAs, lead: v.optional(v.string()) });
