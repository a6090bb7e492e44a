import * as v from 'valibot';
import type { PageRef } from './pages';

export const Choice = v.object({ id: v.string(), label: v.string(), description: v.optional(v.string()) });
export type Choice = v.InferOutput<typeof Choice>;

export const Question = v.variant('kind', [
  v.object({ kind: v.literal('select'), title: v.string(), choices: v.array(Choice) }),
  v.object({ kind: v.literal('confirm'), title: v.string(), detail: v.string(), confirmLabel: v.string() }),
  v.object({
    kind: v.literal('input'),
    title: v.string(),
    placeholder: v.optional(v.string()),
    value: v.optional(v.string()),
    /** Why the previous answer, given back in `value`, was refused. */
    problem: v.optional(v.string()),
  }),
  v.object({ kind: v.literal('editor'), title: v.string(), value: v.optional(v.string()) }),
]);
export type Question = v.InferOutput<typeof Question>;
export type QuestionOf<Kind extends Question['kind']> = Extract<Question, { kind: Kind }>;

/** A choice's id, the text entered, or any string to confirm. Null declines. */
export type Answer = string | null;

export const Notice = v.object({ message: v.string(), level: v.picklist(['info', 'warning', 'error']) });
export type Notice = v.InferOutput<typeof Notice>;

/** An action that an editor runs with `{ ...args, text, base }`. `base` is the text as last loaded or saved. */
export interface DocumentAction {
  action: string;
  args: Record<string, unknown>;
}

export interface DocumentEdit {
  save: DocumentAction;
  /** Makes the document a prompt, which one key sends and closes. */
  send?: DocumentAction;
}

export interface TextDocument {
  title: string;
  text: string;
  /** A file extension, which picks the syntax colours. */
  extension: string;
  /** Without it the document is read-only. Its actions run in the pi that it came from. */
  edit?: DocumentEdit;
}

/** What an action asks its surface to show. An action that fails is answered with an error instead. */
export interface Outcome {
  cancelled?: boolean;
  message?: string;
  open?: PageRef;
  document?: TextDocument;
  /** Only for an editor window. */
  diff?: RunDiff;
  /** Text for the clipboard of the machine the user sits at. */
  copy?: string;
  /** Text for the cursor of the user's text editor. Only an editor surface is sent this. */
  insert?: string;
  /** The user's next step is in pi's terminal. */
  reveal?: boolean;
  delivery?: 'delivered' | 'queued';
  /** Offered with the message. */
  undo?: { action: string; args: Record<string, unknown> };
}

/** A run's files, for a surface with a diff viewer. It fetches their texts with the `changedText` action. */
export interface RunDiff {
  run: number;
  title: string;
  files: {
    path: string;
    label: string;
    /** What the texts do not show: that others changed the file too, or that its line ends or BOM changed. */
    mark?: string;
    status: 'added' | 'deleted' | 'modified';
  }[];
}
