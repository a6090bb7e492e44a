import { mkdir, open, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine, plural } from '../../../../common/src/protocol/text';
import { realPath } from '../../../../common/src/storage/paths';
import { replaceFile } from '../../../../common/src/storage/text-file';
import type { Change, Run } from '../../changes/recording';
import type { Runs } from '../../changes/runs';
import { type Snapshot, takeSnapshot } from '../../changes/snapshot';
import { unsavedIn } from '../../kit/unsaved';
import type { ActionContext } from '../../palette/action-context';
import type { Editors } from '../../palette/editors';
import { MARKS, statusOf, titleOf, whyUnloaded } from './describe';

const MAX_NAMED = 10;

function some(lines: string[], separator: string): string {
  const rest = lines.length > MAX_NAMED ? [`and ${lines.length - MAX_NAMED} more`] : [];
  return [...lines.slice(0, MAX_NAMED).map((line) => oneLine(line)), ...rest].join(separator);
}

async function unsavedFiles({ channels }: Editors): Promise<Set<string>> {
  const lists = await Promise.all([...channels].map(unsavedIn));
  if (lists.includes(undefined)) {
    throw new Error('An editor window did not say whether it has unsaved changes, so no file was touched.');
  }
  return new Set(lists.flatMap((files = []) => files.map((file) => realPath(file))));
}

async function obstacle(change: Change, unsaved: Set<string>): Promise<string | undefined> {
  const why = whyUnloaded(change);
  if (why) return `was not kept (${why})`;
  if (unsaved.has(change.path)) return 'has unsaved changes in VS Code';
  const expected = change.reverted ? change.before : change.after;
  const isSame = realPath(change.path) === change.path && (await takeSnapshot(change.path)).stamp === expected.stamp;
  return isSame ? undefined : `has changed since the ${change.reverted ? 'revert' : 'run'}`;
}

async function put(file: string, snapshot: Snapshot, replaces: Snapshot): Promise<void> {
  if (snapshot.kind !== 'text') return rm(file);
  await mkdir(path.dirname(file), { recursive: true });
  // Opened first because the atomic write, a rename, would get past a read-only file.
  if (replaces.kind === 'text') await (await open(file, 'r+')).close();
  replaceFile(file, snapshot.bytes, { fsync: false, ...(replaces.kind === 'absent' && { mode: snapshot.mode }) });
}

/** Moves files between the two states that a run recorded, and only from exactly one to the other. */
export class Reverter {
  constructor(
    private readonly runs: Runs,
    private readonly editors: Editors,
    private readonly onChange: () => void,
  ) {}

  async revertRun(run: Run, context: ActionContext): Promise<Outcome> {
    const standing = run.changes.filter(({ reverted }) => !reverted);
    const own = standing.filter(({ by }) => by === 'pi');
    const count = standing.length - own.length;
    const others =
      count > 0 ? `${plural(count, 'file')} changed by a command or by you can be reverted one by one.` : '';
    if (own.length === 0) throw new Error(`None of pi's own edits is left to revert. ${others}`.trim());
    return this.revert(own, context, (files) => `Revert ${plural(files, 'file')} of "${titleOf(run)}"?`, others);
  }

  async revertFile(change: Change, context: ActionContext): Promise<Outcome> {
    if (change.reverted) throw new Error(`${change.label} is already reverted.`);
    const mark = MARKS[change.by];
    const warning = mark ? `It was ${mark} during the run. That is taken back too.` : '';
    return this.revert([change], context, () => `Revert ${oneLine(change.label)}?`, warning);
  }

  async undo(changes: Change[]): Promise<Outcome> {
    if (changes.length === 0) throw new Error('There is no revert to undo.');
    const { done, refusals } = await this.each(changes, (change) => this.flip(change, false));
    return { message: `Undid the revert of ${this.name(done)}. ${refusals}`.trim() };
  }

  private async revert(
    changes: Change[],
    context: ActionContext,
    question: (files: number) => string,
    remark: string,
  ): Promise<Outcome> {
    const possible = await this.each(changes, () => Promise.resolve());
    const effects = { added: 'is deleted', deleted: 'is brought back', modified: 'goes back to before the run' };
    const lines = possible.done.map((change) => `${change.label} ${effects[statusOf(change)]}`);
    const detail = [some(lines, '\n'), possible.refusals, remark].filter(Boolean).join('\n\n');
    await context.confirm({ title: question(lines.length), detail, confirmLabel: 'Revert' });

    const { done, refusals } = await this.each(possible.done, (change) => this.flip(change, true));
    this.runs.noteRevert(done);
    const parts = [`Reverted ${this.name(done)}.`, possible.refusals, refusals, '"Undo Revert" takes this back.'];
    return { message: parts.filter(Boolean).join(' ') };
  }

  private async flip(change: Change, reverted: boolean): Promise<void> {
    const [from, to] = reverted ? [change.after, change.before] : [change.before, change.after];
    await put(change.path, to, from);
    change.reverted = reverted;
  }

  /** Does `work` for each file that is safe to touch at that moment. Throws when there is none. */
  private async each(
    changes: Change[],
    work: (change: Change) => Promise<void>,
  ): Promise<{ done: Change[]; refusals: string }> {
    const unsaved = await unsavedFiles(this.editors);
    if (this.runs.current) throw new Error('pi is working. Wait for it or stop it first.');
    if (!changes.every((change) => this.runs.keeps(change)))
      throw new Error('That list is out of date. Open it again.');
    const done: Change[] = [];
    const refused: string[] = [];
    for (const change of changes) {
      const problem =
        (await obstacle(change, unsaved)) ??
        (await work(change).then(
          () => undefined,
          (error: unknown) => `cannot be written (${messageOf(error)})`,
        ));
      if (problem) refused.push(`${change.label} ${problem}`);
      else done.push(change);
    }
    this.onChange();
    const refusals = refused.length > 0 ? `Left alone: ${some(refused, '; ')}.` : '';
    if (done.length === 0) throw new Error(refusals);
    return { done, refusals };
  }

  private name(changes: Change[]): string {
    return changes.length === 1 ? oneLine(changes[0]?.label ?? '') : plural(changes.length, 'file');
  }
}
