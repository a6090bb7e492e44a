import path from 'node:path';
import type { Pi } from '..';
import { packageNameIn } from '../../../../common/src/storage/package-name';
import { loadedExtensionFiles } from '../internals/extensions';
import type { Host } from '../lifecycle/host';
import { installedPackages } from './packages';

/** The packages whose commands we also provide, each known by one of them. */
const TELLTALE_COMMANDS = {
  'pi-command-palette': 'palette',
  'supi-extras': 'supi-stash',
  'pi-inject': 'inject-status',
};

export type OverlappingPackage = keyof typeof TELLTALE_COMMANDS;

/** Returns a function that says whether the package runs in this pi. Call it while wiring. */
export function watchForPackage({ host, ownCommands }: Pi, name: OverlappingPackage): () => boolean {
  let isLoaded = false;
  host.onPi('session_start', () => {
    isLoaded = ownCommands.belongsToAnother(TELLTALE_COMMANDS[name]);
  });
  return () => isLoaded;
}

/** The pi-startup-commands package acts only where `ctx.mode` says "tui", and 0.73 has no such field. */
export function otherStartupRunner(host: Host): boolean {
  const name = 'pi-startup-commands';
  if (!('mode' in host.ctx)) return false;
  const files = loadedExtensionFiles(host);
  if (!files) return installedPackages(host).packages.some(({ source }) => source.includes(name));
  // Its entry file is at the top of the package, or one folder down.
  const roots = files.flatMap((file) => [path.dirname(file), path.dirname(path.dirname(file))]);
  return roots.some((root) => (packageNameIn(root) ?? path.basename(root)) === name);
}
