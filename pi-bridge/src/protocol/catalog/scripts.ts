import * as v from 'valibot';
import { action } from './command';

/** Adds text at the cursor in pi's editor, without submitting it. */
export const insertText = action('insertText', { text: v.string() });
