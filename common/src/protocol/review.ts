import * as v from 'valibot';
import { method } from './methods';

// From the bridge to an editor window.

/** The last run's changes that still stand. `ended` is there only at the moment the run ends, and `problem` if it failed. */
export const lastRunChanged = method<undefined>()(
  'review/lastRun',
  v.object({
    run: v.number(),
    files: v.number(),
    ended: v.optional(v.picklist(['finished', 'failed', 'stopped'])),
    problem: v.optional(v.string()),
  }),
);

export const fileEdited = method<undefined>()('review/fileEdited', v.object({ path: v.string() }));

/** Both texts have LF line ends and no BOM; `note` says what that hides. */
export const Proposal = v.object({
  id: v.string(),
  path: v.string(),
  before: v.string(),
  after: v.string(),
  note: v.optional(v.string()),
  /** Present when no diff can be made. `after` is then this tool's arguments, which cannot be edited. */
  tool: v.optional(v.object({ name: v.string(), mayAllow: v.boolean() })),
});
export type Proposal = v.InferOutput<typeof Proposal>;

/** `text` is the user's own version of the proposal's `after`. `allowTool` lets that tool run unasked for the session. */
export const Verdict = v.variant('accept', [
  v.object({ accept: v.literal(true), text: v.optional(v.string()), allowTool: v.optional(v.boolean()) }),
  v.object({ accept: v.literal(false), reason: v.string() }),
]);
export type Verdict = v.InferOutput<typeof Verdict>;

/** A window that the pi does not concern answers null. The bridge cancels the request once it is decided elsewhere. */
export const askApproval = method<Verdict | null>()('approval/ask', Proposal);
