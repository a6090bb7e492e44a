import * as v from 'valibot';

/** The user backed out of a question. It ends the action and is not reported as a failure. */
export class Cancelled extends Error {
  constructor() {
    super('Cancelled');
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const path = v.getDotPath(issue);
  if (path === null) return issue.message;
  if (issue.expected === 'never') return `"${path}" is not a known field`;
  if (issue.received === 'undefined') return `"${path}" is missing`;
  return `"${path}": ${issue.message}`;
}

/** Returns the checked value, or throws an error that starts with `problem` and names the offending field. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  problem: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new Error(`${problem}: ${describeIssue(result.issues[0])}.`);
  return result.output;
}
