type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Calls the original. Arguments given here replace the first ones; any further ones are passed on as they came. */
export type Proceed = (...replaced: unknown[]) => unknown;

/** Routes the calls of one of pi's methods through `around`, and returns the function that undoes it. */
export function wrapMethod(
  owner: object,
  name: string,
  around: (proceed: Proceed, args: unknown[], self: unknown) => unknown,
): () => void {
  const methods = owner as Record<string, Method | undefined>;
  const original = methods[name];
  if (!original || Object.isFrozen(owner)) return () => undefined;
  let active = true;
  const wrapper: Method = function (...args) {
    const proceed: Proceed = (...replaced) => original.call(this, ...replaced, ...args.slice(replaced.length));
    return active ? around(proceed, args, this) : proceed();
  };
  methods[name] = wrapper;
  return () => {
    active = false;
    // Another extension may have wrapped ours since.
    if (methods[name] === wrapper) methods[name] = original;
  };
}
