import type { Host } from '../lifecycle/host';
import { switchTools, withheldTools } from './active-tools';

export interface OptionalTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: object;
  run(input: unknown, aborted: AbortSignal | undefined): Promise<string>;
}

/**
 * A tool that the model sees only while `isWanted()`; call the returned function when that may have changed.
 * pi cannot unregister a tool, so it is registered when first wanted and made inactive afterwards.
 */
export function offerTool(host: Host, tool: OptionalTool, isWanted: () => boolean): () => void {
  const { name, description, parameters } = tool;
  let registered = false;
  let offered = false;

  const register = (): void => {
    // A name that is taken stays with its owner.
    if (host.pi.getAllTools().some((other) => other.name === name)) return;
    registered = true;
    host.pi.registerTool({
      name,
      label: name,
      description,
      parameters,
      // pi then runs all the calls of that answer in order, so that none works on a file that another is changing.
      executionMode: 'sequential',
      execute: async (_id, input, signal) => ({
        content: [{ type: 'text', text: await tool.run(input, signal) }],
        details: undefined,
      }),
    });
  };

  const update = (): void => {
    if (!host.isLive) return;
    const wanted = isWanted();
    if (wanted && !registered) register();
    // Once offered, it is the user's to hide like any other tool.
    if (!registered || (wanted && offered)) return;
    offered = wanted;
    withheldTools[wanted ? 'delete' : 'add'](name);
    switchTools(host, { [wanted ? 'on' : 'off']: [name] });
  };

  host.onPi('session_start', () => {
    registered = offered = false;
    withheldTools.delete(name);
  });
  host.on('settled', update);
  // 1.x brings back the tools that the branch had.
  host.onPi('session_tree', () => {
    offered = false;
    update();
  });
  return update;
}
