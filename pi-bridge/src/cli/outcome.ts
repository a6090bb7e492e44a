import type { ScriptOutcome } from '../../../common/src/protocol/methods';
import type { Options } from './options';
import type { Report } from './output';

/** A result goes to standard output. That a text was delivered goes without saying, unless asked. */
export function reportOutcome(outcome: ScriptOutcome, { verbose }: Options): Report {
  const { answer, document, copy, message, delivery, pending } = outcome;
  const result = answer ?? document?.text ?? copy;
  const isReceipt = result !== undefined || delivery !== undefined;
  return { json: outcome, text: isReceipt ? result : message, notes: [verbose && isReceipt && message, pending] };
}
