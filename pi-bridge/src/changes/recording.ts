import { messageOf } from '../../../common/src/protocol/errors';
import { oneLine } from '../../../common/src/protocol/text';
import { Baseline } from './baseline';
import { Budget, MIB } from './budget';
import { fileLabel, type Snapshot, takeSnapshot } from './snapshot';

const MAX_RUN_BYTES = 32 * MIB;

export interface Change {
  path: string;
  label: string;
  /** `pi` stands for its edit, write and vscode tools; `other` for a shell command, the user or anything else. */
  by: 'pi' | 'other' | 'both';
  before: Snapshot;
  after: Snapshot;
  reverted: boolean;
}

export interface Run {
  id: number;
  prompt: string;
  cwd: string;
  startedAt: number;
  changes: Change[];
  /** Why the list may be incomplete. */
  note?: string;
}

interface Edited {
  before: Snapshot;
  /** The stamp of what pi last wrote. Undefined while none of its calls has succeeded. */
  written?: string;
  /** Something else changed the file between two of pi's calls. */
  shared?: boolean;
}

/** Follows one run. Nothing here rejects. */
export class Recording {
  readonly run: Run;
  private readonly edited = new Map<string, Edited>();
  /** Half, which leaves room for the files as they end up. */
  private readonly budget = new Budget(MAX_RUN_BYTES / 2);
  private readonly baseline: Promise<Baseline | undefined>;

  constructor(id: number, prompt: string, cwd: string) {
    this.run = { id, prompt: oneLine(prompt, 80), cwd, startedAt: Date.now(), changes: [] };
    // File times have fractions of a millisecond.
    this.baseline = Baseline.take(cwd, this.run.startedAt + 1).catch(this.withoutGit);
  }

  async willWrite(file: string): Promise<void> {
    const now = await takeSnapshot(file);
    const known = this.edited.get(file);
    if (known?.written === undefined) this.edited.set(file, { before: this.budget.keep(now) });
    else if (known.written !== now.stamp) known.shared = true;
  }

  async didWrite(file: string): Promise<void> {
    const known = this.edited.get(file);
    if (known) known.written = (await takeSnapshot(file)).stamp;
  }

  /** The run with what has changed so far. */
  async compare(): Promise<Run> {
    const own = new Map([...this.edited].filter(([, { written }]) => written !== undefined));
    const budget = new Budget(MAX_RUN_BYTES / 2 + this.budget.left);
    const now = await budget.read([...own.keys()]);
    const atStart = await this.askGit(own, now, budget).catch(this.withoutGit);

    const changes = [...now].flatMap(([path, after]): Change[] => {
      const edited = own.get(path);
      const earlier = atStart?.get(path);
      const before = edited && (!earlier || earlier.kind === 'unloaded') ? edited.before : earlier;
      if (!before || before.stamp === after.stamp) return [];
      const onlyPi = edited?.before.stamp === before.stamp && edited.written === after.stamp && !edited.shared;
      const by = onlyPi ? 'pi' : edited ? 'both' : 'other';
      return [{ path, label: fileLabel(path, this.run.cwd), by, before, after, reverted: false }];
    });
    changes.sort((a, b) => Number(a.by !== 'pi') - Number(b.by !== 'pi') || (a.label < b.label ? -1 : 1));
    return { ...this.run, changes };
  }

  /** Adds the other changed files to `now`, and returns how files began the run where pi's calls do not tell. */
  private async askGit(
    own: Map<string, Edited>,
    now: Map<string, Snapshot>,
    budget: Budget,
  ): Promise<Map<string, Snapshot> | undefined> {
    const baseline = await this.baseline;
    if (!baseline) return undefined;
    const suspects = new Set(await baseline.suspects());
    const others = [...suspects].filter((file) => !own.has(file));
    const changed = await budget.read(others, (file, snapshot) => !baseline.isUnchanged(file, snapshot));
    for (const [file, snapshot] of changed) now.set(file, snapshot);
    const wasTouchedEarlier = ({ before }: Edited): boolean =>
      before.kind === 'absent' || before.changedAt > this.run.startedAt + 1;
    const unknown = [...now].filter(([file]) => {
      const edited = own.get(file);
      return !edited || (suspects.has(file) && wasTouchedEarlier(edited));
    });
    return baseline.contents(new Map(unknown), budget);
  }

  private readonly withoutGit = (error: unknown): undefined => {
    this.run.note = `Only pi's own edits and writes are listed: ${oneLine(messageOf(error)).replace(/\.$/, '')}.`;
    return undefined;
  };
}
