/**
 * Finds the object behind one of pi's public calls: swaps a method on the exported class for the length of
 * one synchronous `trigger`, and notes what it is called on. Nothing stays patched, and it also works when
 * the bridge first loads during `/reload`. Undefined if pi no longer routes the call that way.
 */
export function borrowReceiver(prototype: object | undefined, method: string, trigger: () => void): unknown {
  const methods = prototype as Record<string, unknown> | undefined;
  const original = methods?.[method];
  if (!methods || typeof original !== 'function') return undefined;
  const receivers: unknown[] = [];
  methods[method] = function (this: unknown): void {
    receivers.push(this);
  };
  try {
    trigger();
  } catch {
    // pi wanted a result from the method, and has been seen calling it all the same.
  }
  methods[method] = original;
  return receivers[0];
}
