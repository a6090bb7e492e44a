import { toolWrites } from '../../../../common/src/protocol/editor-window';
import { fileEdited } from '../../../../common/src/protocol/review';
import { realPath } from '../../../../common/src/storage/paths';
import type { Runs } from '../../changes/runs';
import type { RunEnding } from '../../host/lifecycle/run-tracker';
import { fileOf, writesFile } from '../../host/tools/file-tools';
import type { Kit } from '../../kit';

/** Records every run. A tool call waits only for its own file to be read, and never for git. */
export function capture({ host, palette, runs: tracker }: Kit, runs: Runs, onEnded: (ending: RunEnding) => void): void {
  const filesByCall = new Map<string, string>();

  tracker.on('started', (prompt) => {
    const recording = runs.start(prompt, realPath(host.cwd));
    tracker.once('ended', (ending) => {
      filesByCall.clear();
      void runs.finish(recording).then(() => onEnded(ending));
    });
  });
  host.onPi('tool_call', async (event, { cwd }) => {
    const named = writesFile(event) && (await fileOf(event, cwd));
    if (!named) return;
    const file = realPath(named);
    filesByCall.set(event.toolCallId, file);
    await runs.current?.willWrite(file);
  });
  host.onPi('tool_result', async ({ toolCallId, isError }) => {
    const path = filesByCall.get(toolCallId);
    if (path === undefined || isError) return;
    palette.editors.notify(fileEdited, { path });
    await runs.current?.didWrite(path);
  });
  palette.editors.on('attached', (channel) => {
    channel.onRequest(toolWrites, async ({ files, stage }) => {
      for (const file of files) await runs.current?.[stage === 'before' ? 'willWrite' : 'didWrite'](realPath(file));
      return null;
    });
  });
}
