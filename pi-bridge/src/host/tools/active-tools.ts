import type { ToolInfo } from '@earendil-works/pi-coding-agent';
import type { Host } from '../lifecycle/host';

/** Our own tools that are switched off. pi cannot unregister them, so they must not pass for tools to choose from. */
export const withheldTools = new Set<string>();

export function activeTools(host: Host): string[] {
  return host.pi.getActiveTools();
}

/** Active or not; without pi's own, those of a program that embeds pi, and ours that are switched off. */
export function extensionTools(host: Host): ToolInfo[] {
  return host.pi
    .getAllTools()
    .filter(({ name, sourceInfo }) => !['builtin', 'sdk'].includes(sourceInfo.source) && !withheldTools.has(name));
}

/** Leaves all other tools alone, and pi too when there is nothing to change. */
export function switchTools(host: Host, { on = [], off = [] }: { on?: string[]; off?: string[] }): void {
  const active = activeTools(host);
  const kept = active.filter((name) => !off.includes(name));
  const added = on.filter((name) => !active.includes(name));
  if (kept.length < active.length || added.length > 0) host.pi.setActiveTools([...kept, ...added]);
}
