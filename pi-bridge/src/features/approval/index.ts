import { writesFile } from '../../host/file-tools';
import { writeOneByOne } from '../../host/one-by-one';
import { messageOf } from '../../protocol/errors';
import type { Kit } from '../kit';
import { approve } from './approve';

/** Returns a function that says whether edits need approval. */
export function addApproval(kit: Kit): () => boolean {
  const { host, switches } = kit;
  const isOn = switches.add({
    id: 'approveEdits',
    label: 'Approve edits',
    description: 'Each edit and write waits for you, as a diff',
    byDefault: false,
    whenUnreadable: true,
    onChange: () => applyOrder(),
  });
  // Another pi may have turned it on.
  host.onPi('turn_start', () => switches.reload());
  const applyOrder = writeOneByOne(host, isOn);
  const reports = new Map<string, string>();
  let session = new AbortController();
  /** A tool that calls other tools can make several calls at once. */
  let turn: Promise<unknown> = Promise.resolve();

  host.onPi('tool_call', async (event, { cwd, signal }) => {
    if (!writesFile(event) || !isOn()) return undefined;
    const stopped = AbortSignal.any([session.signal, ...(signal ? [signal] : [])]);
    const approval = turn.then(() => approve(kit, event, cwd, stopped));
    turn = approval.catch(() => undefined);
    try {
      const report = await approval;
      if (report) reports.set(event.toolCallId, report);
      return undefined;
    } catch (error) {
      return {
        block: true,
        reason: stopped.aborted ? 'The user stopped the run; nothing was written.' : messageOf(error),
      };
    }
  });
  host.onPi('tool_result', ({ toolCallId, content, isError }) => {
    const text = reports.get(toolCallId);
    reports.delete(toolCallId);
    return text && !isError ? { content: [...content, { type: 'text', text }] } : undefined;
  });
  host.onPi('session_shutdown', () => {
    session.abort();
    session = new AbortController();
    turn = Promise.resolve();
  });
  return isOn;
}
