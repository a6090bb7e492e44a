import * as v from 'valibot';

const lineNumber = v.pipe(v.number(), v.integer(), v.minValue(1));

/** A part without text only points at its lines, or with no lines at the whole file or folder. */
const Part = v.object({
  /** For an attachment that spans several files. */
  path: v.optional(v.string()),
  lines: v.optional(v.tuple([lineNumber, lineNumber])),
  text: v.optional(v.string()),
});

/** Something from the editor that travels with a message, byte for byte. */
export const Attachment = v.object({
  /** An absolute path; absent for what has no file, such as an untitled buffer. */
  path: v.optional(v.string()),
  /** What to call it when it has no path. */
  name: v.optional(v.string()),
  /** What it holds about the file, when that is not its text. The marker starts with it. */
  kind: v.optional(v.picklist(['problems', 'diff'])),
  language: v.optional(v.string()),
  /** Where the text comes from, when it is not the file as saved. */
  source: v.optional(v.string()),
  /** Other files whose contents the text may show. They are checked for secrets, and not sent. */
  mentions: v.optional(v.array(v.string())),
  parts: v.pipe(v.array(Part), v.minLength(1)),
  image: v.optional(v.object({ data: v.string(), mimeType: v.string() })),
});
export type Attachment = v.InferOutput<typeof Attachment>;

/** How the block that carries an attachment to the model begins. */
export const ATTACHMENT_OPENING = '<attachment for="';
