import type { ExtensionAPI } from '@mariozechner/pi-coding-agent';
import type { Host } from '../lifecycle/host';

/** Clashing commands are listed as name:1 and name:2. */
export function hasCommand(pi: ExtensionAPI, name: string): boolean {
  return pi.getCommands().some((command) => command.name.replace(/:\d+$/, '') === name);
}

/** Whether an extension has registered the key, with its modifiers in any order. */
export function isShortcutTaken(host: Host, key: string): boolean {
  const sorted = (id: string): string => id.toLowerCase().split('+').sort().join('+');
  const taken = host.sessionIfReachable?.extensionRunner.getShortcuts({}).keys() ?? [];
  return [...taken].some((other) => sorted(other) === sorted(key));
}
