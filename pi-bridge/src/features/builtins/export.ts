import { mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { catalog } from '../../../../common/src/protocol/catalog';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { realPath, tildePath } from '../../../../common/src/storage/paths';
import { resolveTyped } from '../../../../common/src/storage/typed-path';
import { exportSession, sessionStats } from '../../host/internals/session';
import { currentSession } from '../../host/sessions/sessions';
import type { Kit } from '../../kit';
import type { ActionContext } from '../../palette/action-context';

export function addExport({ palette, host }: Kit): void {
  /** The name that pi's own /export gives. */
  const usualName = (): string => {
    const { file, id } = currentSession(host);
    return file ? `pi-session-${path.basename(file, '.jsonl')}.html` : `pi-session-${id}.jsonl`;
  };

  const targetFor = (typed: string): string => {
    const target = resolveTyped(typed, host.cwd);
    const isFolder = /[/\\]$/.test(typed) || statSync(target, { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? path.join(target, usualName()) : target;
  };

  /** Without `typed`, asks where to. */
  const exportTo = async (typed: string | undefined, context: ActionContext): Promise<Outcome> => {
    if (sessionStats(host).totalMessages === 0) throw new Error('Nothing to export: this session has no messages yet.');
    typed ??= await context.input({ title: 'Export to an .html or .jsonl file', value: usualName() });
    const target = targetFor(typed);
    const shown = tildePath(target);
    const { file } = currentSession(host);
    if (file && realPath(file) === realPath(target)) throw new Error(`${shown} is this session's own file.`);
    const existing = statSync(target, { throwIfNoEntry: false });
    // Writing to a pipe or a device could hold pi for ever.
    if (existing && !existing.isFile()) throw new Error(`${shown} is not an ordinary file.`);
    if (existing)
      await context.confirm({
        title: `${shown} already exists.`,
        detail: 'Exporting replaces what it holds.',
        confirmLabel: 'Replace',
      });
    try {
      mkdirSync(path.dirname(target), { recursive: true });
      await exportSession(host, target);
    } catch (error) {
      throw new Error(`Could not export to ${shown}: ${messageOf(error)}`, { cause: error });
    }
    return { message: `Exported the session to ${shown}` };
  };

  palette.addAction(catalog.exportSession, ({ file }, context) => exportTo(file, context));
  palette.addSlashCommand({ name: 'export', run: exportTo });
}
