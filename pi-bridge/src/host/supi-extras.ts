import { isCommandTaken } from './claims';
import type { Host } from './host';

/**
 * Returns a function that says whether the supi-extras package runs in this pi, known by its command.
 * Call it while wiring, before the terminal is added: that registers our own command of the same name.
 */
export function watchForSupiExtras(host: Host): () => boolean {
  let isLoaded = false;
  host.onPi('session_start', () => {
    isLoaded = isCommandTaken(host, 'supi-stash');
  });
  return () => isLoaded;
}
