import type * as Ai from '@earendil-works/pi-ai';
import type * as Agent from '@earendil-works/pi-coding-agent';
import type * as Tui from '@earendil-works/pi-tui';

export interface PiPackages {
  agent: typeof Agent;
  tui: typeof Tui;
  ai: typeof Ai;
}

/** The loader and the bundle are separate modules, so the packages pass from one to the other through a global. */
export const PI_PACKAGES = Symbol.for('pi-palette/packages');
const shared = globalThis as unknown as { [PI_PACKAGES]: PiPackages };

const [NEW_SCOPE, OLD_SCOPE] = ['@earendil-works', '@mariozechner'];

async function importFrom(scope: string): Promise<PiPackages> {
  return {
    agent: (await import(`${scope}/pi-coding-agent`)) as typeof Agent,
    tui: (await import(`${scope}/pi-tui`)) as typeof Tui,
    ai: (await import(`${scope}/pi-ai`)) as typeof Ai,
  };
}

/**
 * 0.73 knows only its old name, and a later pi may know only its new one. A name that the running pi does not
 * know could lead to some other installed pi, so the likelier name is tried first.
 */
export async function importPiPackages(api: Partial<Agent.ExtensionAPI>): Promise<void> {
  const [likely, other] = api.getSettings ? [NEW_SCOPE, OLD_SCOPE] : [OLD_SCOPE, NEW_SCOPE];
  shared[PI_PACKAGES] = await importFrom(likely).catch(() => importFrom(other));
}

export function piPackages(): PiPackages {
  return shared[PI_PACKAGES];
}
