import { contains } from '../../../common/src/storage/paths';
import { Budget, MIB } from './budget';
import { committedFiles } from './committed';
import { Repository, type Status } from './git';
import { ABSENT, type Snapshot, unloaded } from './snapshot';

const MAX_FILES = 2000;
const MAX_BYTES = 16 * MIB;

function limited(names: string[], what: string): string[] {
  if (names.length > MAX_FILES) throw new Error(`more than ${MAX_FILES.toLocaleString('en-US')} files ${what}`);
  return names;
}

/** A repository at the start of a run: a commit, and the contents of the files that differed from it. */
export class Baseline {
  private readonly unseen: Set<string>;

  private constructor(
    private readonly repository: Repository,
    private readonly status: Status,
    private readonly dirty: Map<string, Snapshot>,
  ) {
    this.unseen = new Set(status.unseen.map((name) => name.replace(/\/$/, '')));
  }

  /** Undefined outside a repository. */
  static async take(cwd: string, startedAt: number): Promise<Baseline | undefined> {
    const repository = await Repository.around(cwd);
    if (!repository) return undefined;
    const status = await repository.status();
    const files = limited(status.dirty, 'are uncommitted').map((name) => repository.absolute(name));
    const dirty = await new Budget(MAX_BYTES).read(files);
    // The run does not wait for us, so it can get to a file first. A time in the future is some other clock's.
    for (const [file, { changedAt }] of dirty) {
      if (changedAt > startedAt && changedAt < Date.now() + 1) dirty.set(file, unloaded('changed as the run began'));
    }
    return new Baseline(repository, status, dirty);
  }

  /** The files that may have changed since. */
  async suspects(): Promise<string[]> {
    const { repository } = this;
    const { head, dirty } = await repository.status();
    const names = [...dirty, ...(await repository.changedBetween(this.status.head, head))];
    const files = names.map((name) => repository.absolute(name)).filter((file) => !this.dirty.has(file));
    return [...this.dirty.keys(), ...limited([...new Set(files.filter((file) => this.covers(file)))], 'changed')];
  }

  isUnchanged(file: string, now: Snapshot): boolean {
    return this.dirty.get(file)?.stamp === now.stamp;
  }

  /** What the files of `now` held at the start, as far as git could see them. */
  async contents(now: Map<string, Snapshot>, budget: Budget): Promise<Map<string, Snapshot>> {
    const { head } = this.status;
    const covered = [...now].filter(([file]) => this.covers(file));
    const clean = new Map(covered.filter(([file]) => !this.dirty.has(file)));
    const committed = head ? await committedFiles(this.repository, head, clean, budget) : undefined;
    return new Map(
      covered.map(([file]) => {
        const dirty = this.dirty.get(file);
        return [file, dirty ? budget.keep(dirty) : (committed?.get(file) ?? ABSENT)];
      }),
    );
  }

  private covers(file: string): boolean {
    if (!contains(this.repository.root, file)) return false;
    const parts = this.repository.relative(file).split('/');
    return !parts.some((_part, index) => this.unseen.has(parts.slice(0, index + 1).join('/')));
  }
}
