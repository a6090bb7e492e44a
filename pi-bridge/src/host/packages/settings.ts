import path from 'node:path';
import { getAgentDir, SettingsManager } from '../../pi/agent';
import type { Host } from '../lifecycle/host';

/** A file in pi's agent folder, which follows `PI_CODING_AGENT_DIR`. */
export function agentFile(name: string): string {
  return path.join(getAgentDir(), name);
}

/** pi's settings as they are on disk now, without those of a project that pi does not trust. */
export function piSettings(host: Host): ReturnType<typeof SettingsManager.create> {
  return SettingsManager.create(host.cwd, getAgentDir(), { projectTrusted: host.isProjectTrusted !== false });
}

/** The `commandPalette` block of pi's settings. */
export function paletteSetting(host: Host): unknown {
  const settings = piSettings(host);
  const blockOf = (scope: object): unknown => (scope as { commandPalette?: unknown }).commandPalette;
  return blockOf(settings.getProjectSettings()) ?? blockOf(settings.getGlobalSettings());
}
