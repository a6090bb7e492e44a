import type { Pi } from '..';

/** The packages whose commands we also provide, each known by one of them. */
const TELLTALE_COMMANDS = {
  'pi-command-palette': 'palette',
  'supi-extras': 'supi-stash',
  'pi-inject': 'inject-status',
};

export type OverlappingPackage = keyof typeof TELLTALE_COMMANDS;

/** Returns a function that says whether the package runs in this pi. Call it while wiring. */
export function watchForPackage({ host, commands }: Pi, name: OverlappingPackage): () => boolean {
  let isLoaded = false;
  host.onPi('session_start', () => {
    isLoaded = commands.belongsToAnother(TELLTALE_COMMANDS[name]);
  });
  return () => isLoaded;
}
