import * as v from 'valibot';
import type { Pi } from '..';

/** Where the @d3ara1n/pi-command-palette-core package keeps its registry. We only read it. */
const REGISTRY = Symbol.for('@d3ara1n/pi-command-palette-core/registry');

const Entry = v.object({
  id: v.string(),
  label: v.pipe(v.string(), v.nonEmpty()),
  description: v.nullish(v.string()),
  run: v.function(),
});
export type ExtensionAction = v.InferOutput<typeof Entry>;

/** The well-formed entries that other extensions have registered, in their order. */
export function extensionActions(): ExtensionAction[] {
  const registry = (globalThis as { [REGISTRY]?: { getAll(): unknown[] } })[REGISTRY];
  return (registry?.getAll() ?? []).filter((entry) => v.is(Entry, entry));
}

export async function runExtensionAction({ host, ownCommands }: Pi, id: string): Promise<void> {
  const action = extensionActions().find((entry) => entry.id === id);
  if (!action) throw new Error('Its extension has withdrawn it.');
  await action.run(host.pi, await ownCommands.context());
}
