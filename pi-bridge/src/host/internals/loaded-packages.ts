import path from 'node:path';
import { packageNameIn } from '../../../../common/src/storage/package-name';
import type { Host } from '../lifecycle/host';

/** Whether pi has loaded an extension of that package, with its entry file at the top or one folder down. */
function isLoaded(host: Host, name: string): boolean {
  return host.session.resourceLoader.getExtensions().extensions.some(({ resolvedPath }) => {
    const folder = path.dirname(resolvedPath);
    return [folder, path.dirname(folder)].some((root) => (packageNameIn(root) ?? path.basename(root)) === name);
  });
}

/** The pi-startup-commands package acts only where `ctx.mode` says "tui", and 0.73 has no such field. */
export function otherStartupRunner(host: Host): boolean {
  return 'mode' in host.ctx && isLoaded(host, 'pi-startup-commands');
}
