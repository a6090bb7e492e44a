import path from 'node:path';
import { resolveTyped } from '../../../../common/src/storage/typed-path';
import { getAgentDir } from '../../pi/agent';
import type { Host } from '../lifecycle/host';
import { runPiCli } from './pi-cli';
import { piSettings } from './settings';

export interface Package {
  /** As pi's command line takes it. */
  source: string;
  scope: 'user' | 'project';
  /** pi loads it from where it lies, so there is nothing to update. */
  isLocal: boolean;
}

/** `npm:`, `git:`, `https:` and the like, but not a drive letter. */
const REMOTE = /^[a-z]{2,}:/;

/** From the settings as they are on disk now. pi's own list would hold the event loop to ask npm for paths. */
export function installedPackages(host: Host): { packages: Package[]; problem?: string } {
  const settings = piSettings(host);
  const scopes = [
    ['user', settings.getGlobalSettings(), getAgentDir()],
    ['project', settings.getProjectSettings(), path.join(host.cwd, '.pi')],
  ] as const;
  const packages = scopes.flatMap(([scope, { packages: entries = [] }, folder]) =>
    entries.map((entry): Package => {
      const source = typeof entry === 'string' ? entry : entry.source;
      const isLocal = !REMOTE.test(source);
      // A path is stored relative to the settings file, but read from the command line relative to the project.
      return { source: isLocal ? resolveTyped(source, folder) : source, scope, isLocal };
    }),
  );
  const [failure] = settings.drainErrors();
  return { packages, problem: failure && `pi's ${failure.scope} settings cannot be read: ${failure.error.message}` };
}

/** Runs one of pi's package commands, trusting the project exactly as far as this pi does. */
export function runPackageCommand(host: Host, args: string[], cancelled: AbortSignal): Promise<string> {
  const trusted = host.isProjectTrusted;
  const trust = trusted === undefined ? [] : [trusted ? '--approve' : '--no-approve'];
  return runPiCli([...args, ...trust], host.cwd, cancelled);
}
