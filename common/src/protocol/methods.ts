import * as v from 'valibot';
import { type Answer, Notice, type Outcome, Question } from './interaction';
import { PageRef, type PageResult } from './pages';
import type { PiState } from './state';

/** A request or notification, declared once for both ends. */
export interface Method<Params, Result> {
  name: string;
  params: v.GenericSchema<Params>;
  /** Never set; it carries the type. */
  result?: Result;
}
export type ParamsOf<M> = M extends Method<infer Params, unknown> ? Params : never;

export function method<Result>(): <Params>(name: string, params: v.GenericSchema<Params>) => Method<Params, Result> {
  return (name, params) => ({ name, params });
}

const nothing = v.object({});

/** How a client that has not attached as an editor wants an action run. */
const ScriptOptions = v.object({
  /** Agree to whatever the action asks to have confirmed. */
  yes: v.optional(v.boolean()),
  /** Answer when all that the action began has ended, not when pi has accepted it. */
  wait: v.optional(v.boolean()),
  /** When the client gives up, in epoch milliseconds. An action that has not begun by then never does. */
  deadline: v.optional(v.number()),
});
export type ScriptOptions = v.InferOutput<typeof ScriptOptions>;

export interface ScriptOutcome extends Outcome {
  /** What has been accepted and still goes on in pi. */
  pending?: string;
  /** With `wait`, the model's answer to the message that the action sent. */
  answer?: string;
}

// From a client to the bridge.

/** Makes the connection an editor window, which is sent `state/changed` from then on. */
export const attachEditor = method<PiState>()('editor/attach', nothing);

export const getState = method<PiState>()('state/get', nothing);

export const runAction = method<ScriptOutcome>()(
  'action/run',
  v.object({
    action: v.string(),
    args: v.optional(v.unknown()),
    /** Refuse to run if pi is no longer in this session. */
    sessionId: v.optional(v.string()),
    /** An open page to load again afterwards. */
    view: v.optional(v.string()),
    ...ScriptOptions.entries,
  }),
);

/** The first search under a `view` name, which the client picks, starts loading the page. */
export const searchPage = method<PageResult>()(
  'page/search',
  v.object({
    ...PageRef.entries,
    view: v.string(),
    limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
    /** Answer only when the page has finished loading. */
    complete: v.optional(v.boolean()),
  }),
);

/** Without `row`, the action is one of the page's own. */
export const actOnPage = method<ScriptOutcome>()(
  'page/act',
  v.object({ view: v.string(), row: v.optional(v.string()), action: v.string(), ...ScriptOptions.entries }),
);

export const closePage = method<undefined>()('page/close', v.object({ view: v.string() }));

// From the bridge to a client.

export const stateChanged = method<undefined>()(
  'state/changed',
  v.custom<PiState>(() => true),
);

/** A key was pressed in pi's terminal. Not sent for every key, and never with the key. */
export const terminalUsed = method<undefined>()('terminal/used', nothing);

export const pageChanged = method<undefined>()('page/changed', v.object({ view: v.string() }));

/** The bridge cancels the request when the question no longer needs an answer. */
export const askUser = method<Answer>()('user/ask', Question);

export const notifyUser = method<undefined>()('user/notify', Notice);

/** Shows progress until the bridge cancels the request. Answering `true` asks the bridge to stop the work. */
export const showTask = method<boolean>()('user/task', v.object({ title: v.string() }));
