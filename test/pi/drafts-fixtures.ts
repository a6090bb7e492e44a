import fs from 'node:fs';
import type { Linked, Sandbox } from '../support';

export const STASH = '~/.pi/agent/supi/prompt-stash.json';
export const SWITCHES = '~/.pi/palette/settings.json';
export const draftsFile = (sessionId: string) => `~/.pi/command-palette/drafts/${sessionId}.json`;

const HOUR = 3_600_000;

/** Each is an hour older than the one before. */
export function writeDrafts(sandbox: Sandbox, sessionId: string, texts: string[]): string {
  const savedAt = (index: number) => new Date(Date.now() - (index + 1) * HOUR).toISOString();
  const drafts = texts.map((text, index) => ({ id: `d${index}`, text, savedAt: savedAt(index) }));
  return sandbox.write(draftsFile(sessionId), JSON.stringify({ version: 1, drafts }));
}

/** Name to text, newest first. The file gets them oldest first, as supi-extras writes it. */
export function writeStash(sandbox: Sandbox, texts: Record<string, string>): string {
  const entries = Object.entries(texts).map(([name, text], index) => {
    const id = `stash-${index}-abcde`;
    return [id, { id, name, text, createdAt: Date.now() - (index + 1) * HOUR }];
  });
  return sandbox.write(STASH, JSON.stringify({ stashes: Object.fromEntries(entries.reverse()) }));
}

export function stashed(sandbox: Sandbox): { id: string; name: string; text: string; createdAt: number }[] {
  const entries: any[] = fs.existsSync(sandbox.path(STASH))
    ? Object.values(JSON.parse(sandbox.read(STASH)).stashes)
    : [];
  return entries.sort((a, b) => b.createdAt - a.createdAt);
}

export const stashTexts = (sandbox: Sandbox) => stashed(sandbox).map(({ text }) => text);

export async function typeIn({ pi }: Pick<Linked, 'pi'>, text: string): Promise<void> {
  pi.paste(text);
  await pi.waitForEditor(text);
}
