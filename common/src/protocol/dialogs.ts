import * as v from 'valibot';
import { type Answer, Question } from './interaction';
import { method } from './methods';

/**
 * From the bridge: the editor's copy of a dialog that is open in pi's terminal. The request stays open while the
 * copy is out of sight, and is cancelled when the dialog closes. Null cancels the dialog; an error answers nothing.
 */
export const showDialog = method<Answer>()('dialog/show', v.object({ id: v.number(), question: Question }));

/** From an editor: asks for `dialog/show`. Unlike an action, it also works while pi is switching sessions. */
export const requestDialog = method<undefined>()('dialog/request', v.object({ id: v.number() }));
