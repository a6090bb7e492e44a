import { messageOf } from '../../../../common/src/protocol/errors';
import { writeOneByOne } from '../../host/internals/sequential-tools';
import { type FileCall, mayWriteFiles, writesFile } from '../../host/tools/file-tools';
import type { Kit } from '../../kit';
import { approve, approveByArguments } from './approve';

/** `onlyReads` vouches for calls of our own tools. */
export function addApproval(kit: Kit, onlyReads: (call: FileCall) => boolean): void {
  const { host, switches } = kit;
  const isOn = switches.add({
    id: 'approveEdits',
    label: 'Approve edits',
    description: "Each edit, write and extension's tool waits for you",
    byDefault: false,
    whenUnreadable: true,
    onChange: () => applyOrder(),
  });

  const applyOrder = writeOneByOne(host, isOn);
  const reports = new Map<string, string>();
  let session = new AbortController();
  /** A tool that calls other tools can make several calls at once. */
  let turn: Promise<unknown> = Promise.resolve();

  const allowedTools = new Set<string>();

  const ask = async (call: FileCall, cwd: string, stopped: AbortSignal): Promise<string | undefined> => {
    if (writesFile(call)) return approve(kit, call, cwd, stopped);
    if (
      !allowedTools.has(call.toolName) &&
      (await approveByArguments(kit, call, 'this tool may change files', stopped))
    ) {
      allowedTools.add(call.toolName);
    }
    return undefined;
  };

  host.onPi('tool_call', async (event, { cwd, signal }) => {
    if (!isOn() || (!writesFile(event) && (onlyReads(event) || !mayWriteFiles(host, event.toolName)))) return undefined;
    const stopped = AbortSignal.any([session.signal, ...(signal ? [signal] : [])]);
    const approval = turn.then(() => ask(event, cwd, stopped));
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
    allowedTools.clear();
  });
}
