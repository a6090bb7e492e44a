import { type Budget, OVER_BUDGET } from './budget';
import type { Repository } from './git';
import { MAX_FILE_BYTES, type Snapshot, snapshotOf, TOO_LARGE, unloaded } from './snapshot';

/** Keeps a command line within the limit on Windows. */
const PATHS_AT_ONCE = 100;
/** With any of these, what git stores is not what was on disk. */
const CONVERSIONS = ['filter', 'working-tree-encoding', 'ident'];

type Attributes = Record<string, string | undefined>;

interface Blob {
  name: string;
  mode: number;
  id: string;
  size: number;
}

async function blobsOf(repository: Repository, commit: string, names: string[]): Promise<Blob[]> {
  const blobs: Blob[] = [];
  for (let start = 0; start < names.length; start += PATHS_AT_ONCE) {
    const some = names.slice(start, start + PATHS_AT_ONCE);
    for (const line of await repository.list(['ls-tree', '-z', '--long', commit, '--', ...some])) {
      const [, mode = '', id = '', size, name] = /^(\d+) blob (\w+) +(\d+)\t(.+)$/s.exec(line) ?? [];
      if (name) blobs.push({ name, id, mode: parseInt(mode, 8), size: Number(size) });
    }
  }
  return blobs;
}

async function attributesOf(repository: Repository, blobs: Blob[]): Promise<Map<string, Attributes>> {
  const input = blobs.map(({ name }) => `${name}\0`).join('');
  const fields = await repository.list(['check-attr', '-z', '--stdin', 'text', 'eol', ...CONVERSIONS], input);
  const all = new Map<string, Attributes>();
  for (let index = 0; index < fields.length; index += 3) {
    const [name = '', attribute = '', value] = fields.slice(index, index + 3);
    if (value !== 'unspecified') all.set(name, { ...all.get(name), [attribute]: value });
  }
  return all;
}

/** Where git stores LF for either kind of line end, the file is taken to have kept its kind. */
function hadCrlf({ config }: Repository, { text, eol }: Attributes, now: Snapshot | undefined): boolean {
  const autocrlf = config.has('core.autocrlf') ? (config.get('core.autocrlf') ?? 'true').toLowerCase() : 'false';
  const converts = /^(true|yes|on|1)$/.test(autocrlf);
  if (text === 'unset' || !(text ?? eol ?? (converts || autocrlf === 'input'))) return false;
  if (now?.kind === 'text' && now.bytes.includes('\n')) return now.bytes.includes('\r\n');
  if (eol ?? (converts || autocrlf === 'input')) return eol ? eol === 'crlf' : converts;
  return (config.get('core.eol') ?? (process.platform === 'win32' ? 'crlf' : 'lf')) === 'crlf';
}

/** What the files of `now` held on disk while they matched `commit`. Those that it lacks are left out. */
export async function committedFiles(
  repository: Repository,
  commit: string,
  now: Map<string, Snapshot>,
  budget: Budget,
): Promise<Map<string, Snapshot>> {
  const snapshots = new Map<string, Snapshot>();
  const names = [...now.keys()].map((file) => repository.relative(file));
  const blobs = await blobsOf(repository, commit, names);
  if (blobs.length === 0) return snapshots;
  const attributes = await attributesOf(repository, blobs);

  let room = budget.left;
  const obstacle = ({ name, mode, size }: Blob): string | undefined => {
    const current = now.get(repository.absolute(name));
    if (current?.kind === 'unloaded') return current.why;
    if (mode >> 12 !== 0o10) return 'not a regular file';
    if (size > MAX_FILE_BYTES) return TOO_LARGE;
    if (CONVERSIONS.some((key) => (attributes.get(name)?.[key] ?? 'unset') !== 'unset')) return 'converted by git';
    return (room -= size) < 0 ? OVER_BUDGET : undefined;
  };
  const readable = blobs.filter((blob) => {
    const why = obstacle(blob);
    if (why) snapshots.set(repository.absolute(blob.name), unloaded(why));
    return !why;
  });

  const output = await repository.run(['cat-file', '--batch'], readable.map(({ id }) => `${id}\n`).join(''));
  let offset = 0;
  for (const { name, mode, size } of readable) {
    const start = output.indexOf('\n', offset) + 1;
    if (!output.toString('latin1', offset, start).endsWith(` blob ${size}\n`)) throw new Error(`git lacks ${name}`);
    offset = start + size + 1;
    const file = repository.absolute(name);
    const stored = output.toString('latin1', start, start + size);
    const crlf = !stored.includes('\r') && hadCrlf(repository, attributes.get(name) ?? {}, now.get(file));
    const bytes = Buffer.from(crlf ? stored.replaceAll('\n', '\r\n') : stored, 'latin1');
    snapshots.set(file, budget.keep(snapshotOf(bytes, mode & 0o777)));
  }
  return snapshots;
}
