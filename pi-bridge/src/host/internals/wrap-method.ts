type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Routes the calls of one of pi's methods through `around`, and returns the function that undoes it. */
export function wrapMethod(
  owner: object,
  name: string,
  around: (proceed: () => unknown, args: unknown[]) => unknown,
): () => void {
  const methods = owner as Record<string, Method | undefined>;
  const original = methods[name];
  if (!original || Object.isFrozen(owner)) return () => undefined;
  let active = true;
  const wrapper: Method = function (...args) {
    const proceed = (): unknown => original.apply(this, args);
    return active ? around(proceed, args) : proceed();
  };
  methods[name] = wrapper;
  return () => {
    active = false;
    // Another extension may have wrapped ours since.
    if (methods[name] === wrapper) methods[name] = original;
  };
}
