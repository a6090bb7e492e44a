import type { Host } from '../lifecycle/host';
import { writesFile } from '../tools/file-tools';

/**
 * pi first asks extensions about all the tool calls of an answer and then runs them together, so a call is approved
 * against files that earlier calls have yet to change. While `wanted()`, an answer with an edit or a write runs one call
 * at a time. Returns a function to call when `wanted()` has changed.
 */
export function writeOneByOne(host: Host, wanted: () => boolean): () => void {
  const marked = new WeakSet();
  const apply = (): void => {
    for (const tool of host.internals.get('agent')?.session.agent.state.tools ?? []) {
      if (!writesFile({ toolName: tool.name, input: {} })) continue;
      if (!wanted()) {
        if (marked.delete(tool)) tool.executionMode = undefined;
      } else if (tool.executionMode !== 'sequential') {
        marked.add(tool);
        tool.executionMode = 'sequential';
      }
    }
  };
  host.onPi('turn_start', apply);
  return apply;
}
