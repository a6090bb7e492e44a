import type { Host } from '../lifecycle/host';

/** Opens what `/settings` opens. Submitting that command would clear the editor, so this calls the private method. */
export function openSettingsMenu(host: Host): void {
  const { terminal } = host;
  if (!terminal.showSettingsSelector) throw new Error('This version of pi opens its menu only for a typed /settings.');
  terminal.showSettingsSelector();
}
