import type { SessionStats } from '@mariozechner/pi-coding-agent';
import type { Host } from './host';

export function sessionStats(host: Host): SessionStats {
  return host.session.getSessionStats();
}

export function lastReply(host: Host): string | undefined {
  return host.session.getLastAssistantText();
}

/** Overwrites `file`. HTML holds every branch; JSONL holds the current one. */
export async function exportSession(host: Host, file: string): Promise<void> {
  if (/\.jsonl$/i.test(file)) host.session.exportToJsonl(file);
  else await host.session.exportToHtml(file);
}
