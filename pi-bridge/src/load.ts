import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';
import { importPiPackages } from './pi/packages';

const BRIDGE = Symbol.for('pi-palette/bridge');

/**
 * What pi imports. pi runs it again for every session, reload, subagent and installed copy. All of them feed the one
 * bridge that the first call made, so connections, and the requests on them, outlive a session.
 */
export default async function piPalette(api: ExtensionAPI): Promise<void> {
  const shared = globalThis as { [BRIDGE]?: (api: ExtensionAPI) => void };
  try {
    if (!shared[BRIDGE]) {
      await importPiPackages(api);
      const { createBridge } = await import('.');
      shared[BRIDGE] ??= createBridge();
    }
    shared[BRIDGE](api);
  } catch (error) {
    // pi does not start at all when an extension throws here.
    const [cause] = String(error).split('\n');
    const message = `Pi Palette did not load, so nothing of it works, edit approval included. ${cause ?? ''}`;
    api.on('session_start', (_event, ctx) => (ctx.hasUI ? ctx.ui.notify(message, 'error') : console.error(message)));
  }
}
