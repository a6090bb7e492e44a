import * as v from 'valibot';
import { Attachment } from './attachment';
import { method } from './methods';

// From the bridge to an editor window.

/** The paths of the files that have unsaved changes. */
export const listUnsaved = method<string[]>()('editor/unsaved', v.object({}));

/** Fails unless every one of them was saved. */
export const saveFiles = method<null>()('editor/save', v.object({ files: v.array(v.string()) }));

export const OptIns = v.object({ context: v.boolean(), tool: v.boolean() });
export type OptIns = v.InferOutput<typeof OptIns>;

/** Until one of these is on, a window sends no `editor/report` and looks at nothing for one. */
export const optInsChanged = method<undefined>()('editor/optIns', OptIns);

export const TOOL_OPERATIONS = [
  'state',
  'diagnostics',
  'definition',
  'references',
  'hover',
  'symbols',
  'actions',
  'rename',
  'format',
  'open',
  'save',
] as const;

export const ToolCall = v.object({
  op: v.picklist(TOOL_OPERATIONS),
  path: v.optional(v.string()),
  line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  symbol: v.optional(v.string()),
  to: v.optional(v.string()),
});
export type ToolCall = v.InferOutput<typeof ToolCall>;

/** One call of the model's `vscode` tool, answered with lines of text. Paths in both are relative to `cwd`. */
export const callTool = method<string[]>()(
  'editor/tool',
  v.object({
    ...ToolCall.entries,
    cwd: v.string(),
    /** Files that pi has just written, which the editor may not have noticed yet. */
    written: v.optional(v.array(v.string())),
  }),
);

// From an editor window to the bridge.

export const WindowReport = v.object({
  /** The window's workspace fits this pi, and its commands would go to it. */
  serves: v.boolean(),
  focused: v.boolean(),
  /** The active file and selection, while editor context is on and the window serves this pi. */
  context: v.optional(Attachment),
});
export type WindowReport = v.InferOutput<typeof WindowReport>;

export const windowReported = method<undefined>()('editor/report', WindowReport);

/** Sent before and after the `vscode` tool writes files, so that review counts them as pi's own edits. */
export const toolWrites = method<null>()(
  'editor/writes',
  v.object({ files: v.array(v.string()), stage: v.picklist(['before', 'after']) }),
);
