import * as v from 'valibot';
import { sendPlainText } from '../../../../common/src/protocol/catalog/scripts';
import { messageOf, validate } from '../../../../common/src/protocol/errors';
import { oneLine } from '../../../../common/src/protocol/text';
import type { ServerOptions } from '../options';
import { ScriptRun } from '../script-run';

/** Existing clients give up after five seconds. */
const ANSWER_WITHIN_MS = 4000;
/** They also read once, 1024 bytes at most, and JSON can take six for a character. */
const MAX_PROBLEM_LENGTH = 160;
const NOT_FOUND = 'Command not found';

const Request = v.variant(
  'type',
  [
    v.object({ type: v.literal('ping') }),
    v.object({ type: v.picklist(['steer', 'followup']), message: v.string() }),
    v.object({ type: v.literal('command'), command: v.string() }),
  ],
  'expected an object whose type is steer, followup, command or ping',
);

export type Reply = { type: 'ok' | 'pong' } | { type: 'error'; message: string };

export function errorReply(error: unknown): Reply {
  const message = oneLine(messageOf(error), MAX_PROBLEM_LENGTH);
  // Scripts compare this one with the documented text.
  return { type: 'error', message: message.startsWith(NOT_FOUND) ? NOT_FOUND : message };
}

/** Undefined for a blank line. */
function parse(line: Buffer): v.InferOutput<typeof Request> | undefined {
  let value: unknown;
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(line);
    if (!text.trim()) return undefined;
    value = JSON.parse(text);
  } catch {
    throw new Error('Invalid JSON. Send one object a line, in UTF-8.');
  }
  return validate(Request, value, 'Bad request');
}

/** An action that is slow is acknowledged while it runs. One that could not even start in time never does. */
async function perform(
  { palette, terminal }: ServerOptions,
  action: string,
  args: Record<string, string>,
): Promise<void> {
  const run = new ScriptRun(terminal);
  let started = false;
  let overdue = false;
  const timer = setTimeout(() => {
    overdue = true;
    run.release({});
  }, ANSWER_WITHIN_MS).unref();
  try {
    const outcome = await run.perform((surface) =>
      palette.start(surface, async (context) => {
        if (overdue) return {};
        started = true;
        return palette.call(action, args, context).catch(async (error: unknown) => {
          // The client has been told "ok", and may have no copy of its text.
          if (overdue && args.text) throw new Error(`${messageOf(error)} ${await context.keep([args.text])}`);
          throw error;
        });
      }),
    );
    if (!(started as boolean)) throw new Error('pi is switching sessions or reloading, so nothing was done.');
    // The reply carries no result, so a command shows its own in the terminal, as when typed there.
    if (!outcome.delivery) terminal.present({ ...outcome, open: undefined });
  } finally {
    clearTimeout(timer);
  }
}

/** What is known of a request from outside its own line. */
export interface Circumstances {
  /** Why this pi must not take requests from the socket now. */
  refusal: string | undefined;
  /** It waited while pi was suspended, and its sender has given up. */
  isAbandoned: boolean;
}

async function setAside({ palette, terminal }: ServerOptions, text: string): Promise<void> {
  const kept = await palette.environment.keep([text]);
  terminal.surface.notify({ message: `A script gave up while pi was suspended. ${kept}`, level: 'warning' });
}

/** Never rejects. */
export async function replyTo(
  line: Buffer,
  options: ServerOptions,
  { refusal, isAbandoned }: Circumstances,
): Promise<Reply | undefined> {
  try {
    const request = parse(line);
    if (!request) return undefined;
    if (refusal) return { type: 'error', message: refusal };
    if (request.type === 'ping') return { type: 'pong' };
    if (isAbandoned) {
      await setAside(options, request.type === 'command' ? request.command : request.message);
      return undefined;
    }
    if (request.type === 'command') await perform(options, 'run', { command: request.command });
    else {
      const deliverAs = request.type === 'steer' ? 'steer' : 'followUp';
      await perform(options, sendPlainText.id, { text: request.message, deliverAs });
    }
    return { type: 'ok' };
  } catch (error) {
    return errorReply(error);
  }
}
