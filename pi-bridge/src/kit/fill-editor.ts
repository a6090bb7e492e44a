import type { Outcome } from '../../../common/src/protocol/interaction';

export interface EditorFiller {
  /** Returns whether what was typed became a draft. If that fails, it throws and changes nothing. */
  fillEditor(text: string): Promise<boolean>;
}

/** Puts `text`, which the report calls `subject`, in pi's editor for the user to finish there. */
export async function fillEditor(drafts: EditorFiller, subject: string, text: string): Promise<Outcome> {
  const parked = await drafts.fillEditor(text);
  return { reveal: true, message: `${subject} is in pi's editor.${parked ? ' What was typed is now a draft.' : ''}` };
}
