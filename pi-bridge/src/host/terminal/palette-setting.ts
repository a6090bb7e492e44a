import type { Host } from '../lifecycle/host';

/** The `commandPalette` block of pi's settings. pi holds no project settings for a project that is not trusted. */
export function paletteSetting(host: Host): unknown {
  const settings = host.sessionIfReachable?.settingsManager;
  const blockOf = (scope?: object): unknown => (scope as { commandPalette?: unknown } | undefined)?.commandPalette;
  return blockOf(settings?.getProjectSettings()) ?? blockOf(settings?.getGlobalSettings());
}
