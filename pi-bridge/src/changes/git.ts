import path from 'node:path';
import { bytesFrom } from '../../../common/src/client/run-program';
import { realPath, relativePath } from '../../../common/src/storage/paths';

const TIMEOUT_MS = 20_000;

const EMPTY = 'PI_PALETTE_EMPTY';
const READ_ONLY = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor='];

function git(folder: string, args: string[], input = ''): Promise<Buffer> {
  // A partial clone would fetch what it lacks, through a program that its configuration names.
  const env = { ...process.env, [EMPTY]: '', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  return bytesFrom('git', ['-C', folder, ...READ_ONLY, ...args], { env, input, timeoutMs: TIMEOUT_MS });
}

function fields(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

export interface Status {
  /** Undefined before the first commit. */
  head: string | undefined;
  /** The files that may differ from `head`, untracked ones included. */
  dirty: string[];
  /** Ignored files and folders, and repositories inside this one. */
  unseen: string[];
}

/** How many fields come before the path, for each kind of line in `status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number | undefined> = { '1': 8, u: 10, '?': 1, '!': 1 };

/** Reads a repository without writing to it, and without running any program that its configuration names. */
export class Repository {
  private constructor(
    readonly root: string,
    readonly config: Map<string, string | undefined>,
  ) {}

  /** Undefined outside a repository, or without git. */
  static async around(folder: string): Promise<Repository | undefined> {
    const asked = [git(folder, ['rev-parse', '--show-toplevel']), git(folder, ['config', '--list', '-z'])];
    const [root, config] = await Promise.all(asked).catch(() => []);
    if (!root || !config) return undefined;
    const entries = fields(config).map((entry) => entry.split('\n', 2) as [string, string?]);
    return new Repository(realPath(root.toString().replace(/\n$/, '')), new Map(entries.map(([k, v]) => [k, v])));
  }

  absolute(name: string): string {
    return path.resolve(this.root, name);
  }

  relative(file: string): string {
    return relativePath(this.root, file);
  }

  run(args: string[], input?: string): Promise<Buffer> {
    const filters = [...this.config.keys()].filter((key) => key.startsWith('filter.'));
    if (filters.some((key) => key.includes('\ufffd'))) throw new Error('a git filter cannot be turned off');
    return git(this.root, [...filters.map((key) => `--config-env=${key}=${EMPTY}`), ...args], input);
  }

  async list(args: string[], input?: string): Promise<string[]> {
    return fields(await this.run(args, input));
  }

  async status(): Promise<Status> {
    const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
    const scope = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all'];
    const status: Status = { head: undefined, dirty: [], unseen: [] };
    for (const line of await this.list(['status', ...format, ...scope])) {
      status.head ??= /^# branch\.oid (\w+)$/.exec(line)?.[1];
      const skip = FIELDS_BEFORE_PATH[line.charAt(0)];
      if (skip === undefined) continue;
      const name = line.split(' ').slice(skip).join(' ');
      (line.startsWith('!') || name.endsWith('/') ? status.unseen : status.dirty).push(name);
    }
    return status;
  }

  /** The files that differ between two commits. */
  changedBetween(from: string | undefined, to: string | undefined): Promise<string[]> {
    if (from === to || to === undefined) return Promise.resolve([]);
    const names = ['-r', '-z', '--name-only'];
    return this.list(from ? ['diff-tree', ...names, '--ignore-submodules=all', from, to] : ['ls-tree', ...names, to]);
  }
}
