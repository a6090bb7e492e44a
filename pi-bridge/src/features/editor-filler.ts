/** What a feature needs of the drafts to write to pi's editor. */
export interface EditorFiller {
  /** Returns whether what was typed there became a draft. If that fails, it throws and changes nothing. */
  fillEditor(text: string): Promise<boolean>;
}
