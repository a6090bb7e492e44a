import { randomUUID } from 'node:crypto';
import { findChromium } from '../../../scripts/setup/tools.mjs';
import { startCodeServer } from './code-server';
import type { Profile } from './profile';

export const VIEWPORT = { width: 1280, height: 800 };

/** A headless Chromium that can reach loopback only. */
export async function startBrowser() {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await browser.newContext({ viewport: VIEWPORT, locale: 'en-US', permissions });
  context.setDefaultTimeout(20_000);
  return { context, stop: () => browser.close() };
}

/** code-server, and a browser that is logged in to it. */
export async function startWebEditor(profile: Profile, env: NodeJS.ProcessEnv, vsix: string[]) {
  const password = randomUUID();
  const [server, browser] = await Promise.all([startCodeServer({ profile, env, vsix, password }), startBrowser()]);
  await browser.context.request.post(`${server.origin}/login`, { form: { password }, maxRedirects: 0 });

  /** `payload` holds the workbench's start-up options. No workspace gives an empty window. */
  const urlFor = (workspace?: string, payload: string[][] = []) => {
    const kind = workspace?.endsWith('.code-workspace') ? 'workspace' : 'folder';
    const place: Record<string, string> = workspace ? { [kind]: workspace } : { ew: 'true' };
    const query = new URLSearchParams({ ...place, payload: JSON.stringify([['skipWelcome', 'true'], ...payload]) });
    return `${server.origin}/?${query}`;
  };
  return {
    context: browser.context,
    origin: server.origin,
    urlFor,
    async openWindow(workspace?: string) {
      const page = await browser.context.newPage();
      await page.goto(urlFor(workspace));
      return page;
    },
    async stop() {
      await browser.stop();
      await server.stop();
    },
  };
}
