import type { Internals } from '.';

const CHECK_MS = 50;
/** For a pi that does not let us see its extensions change. */
const GIVE_UP_MS = 30_000;

/**
 * Call as a session shuts down, and call the returned function when pi runs the bridge's factory again. pi runs every
 * factory before it makes its next set of extensions, so a new set before that means that the bridge is not in it.
 */
export function watchForUnload(internals: Internals, onUnloaded: () => void): () => void {
  const extensions = (): unknown => internals.get('unload')?.terminal.session.extensionRunner;
  const before = extensions();
  const startedAt = Date.now();
  const timer = setInterval(() => {
    if (before ? extensions() === before : Date.now() - startedAt < GIVE_UP_MS) return;
    clearInterval(timer);
    onUnloaded();
  }, CHECK_MS).unref();
  return () => clearInterval(timer);
}
