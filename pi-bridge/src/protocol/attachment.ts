import * as v from 'valibot';

const lineNumber = v.pipe(v.number(), v.integer(), v.minValue(1));

/** Something from the editor that travels with a message, byte for byte. */
export const Attachment = v.object({
  /** An absolute path; absent for what has no file, such as an untitled buffer. */
  path: v.optional(v.string()),
  /** What to call it when it has no path. */
  name: v.optional(v.string()),
  language: v.optional(v.string()),
  /** Where the text comes from, when it is not the file as saved. */
  source: v.optional(v.string()),
  /** A part without text only points at its lines. */
  parts: v.pipe(
    v.array(v.object({ lines: v.optional(v.tuple([lineNumber, lineNumber])), text: v.optional(v.string()) })),
    v.minLength(1),
  ),
});
export type Attachment = v.InferOutput<typeof Attachment>;

/** How the block that carries an attachment to the model begins. */
export const ATTACHMENT_OPENING = '<attachment for="';
