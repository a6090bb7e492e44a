import { setTimeout as sleep } from 'node:timers/promises';

type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>;

/** Polls until `check` returns something truthy without throwing. `what` may be a function, read on failure. */
export async function until<T>(
  check: () => T | Promise<T>,
  what: string | (() => string | Promise<string>) = String(check),
  timeoutMs = 20_000,
): Promise<Truthy<T>> {
  const failure = new Error();
  const deadline = Date.now() + timeoutMs;
  let last: string;
  do {
    try {
      const value = await check();
      if (value) return value as Truthy<T>;
      last = `Last value: ${JSON.stringify(value)}`;
    } catch (error) {
      last = `Last error: ${error instanceof Error ? error.message : String(error)}`;
    }
    await sleep(30);
  } while (Date.now() < deadline);
  failure.message = `Waited ${timeoutMs} ms for ${typeof what === 'string' ? what : await what()}\n${last}`;
  throw failure;
}

/** Polls until the assertions in `check` hold. */
export async function eventually(check: () => unknown, what?: string, timeoutMs?: number): Promise<void> {
  await until(async () => (await check(), true), what ?? String(check), timeoutMs);
}

export type Pattern = string | RegExp;

export const matches = (text: string, pattern: Pattern) =>
  typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0;

/** Waits until what `read` gives matches, and returns it. The failure shows what was there instead. */
export function untilText(read: () => string | Promise<string>, pattern: Pattern, where: string, timeoutMs?: number) {
  let text = '';
  const check = async () => matches((text = await read()), pattern) && text;
  return until(check, () => `${pattern} in ${where}, which shows:\n${text}`, timeoutMs);
}
