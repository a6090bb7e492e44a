import { randomInt } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { validate } from '../../../../common/src/protocol/errors';
import { notAList, readJson } from '../../../../common/src/storage/json-file';
import { piHome } from '../../../../common/src/storage/paths';
import { type Content, type Entry, TextStore } from './text-store';

const Stashed = v.looseObject({ id: v.string(), name: v.string(), text: v.string(), createdAt: v.number() });
type Stashed = v.InferOutput<typeof Stashed>;

const StashFile = v.looseObject({ stashes: v.pipe(notAList, v.record(v.string(), Stashed)) });

const NAME_LENGTH = 40;

export function stashDir(): string {
  return piHome('agent', 'supi');
}

export function defaultName(text: string): string {
  const firstLine = text.trimStart().split('\n', 1).join('').trim();
  const letters = Array.from(firstLine.slice(0, 4 * NAME_LENGTH));
  return letters.length > NAME_LENGTH ? `${letters.slice(0, NAME_LENGTH - 3).join('')}...` : firstLine || 'Untitled';
}

/** The texts that belong to no session, in the file format of supi-extras. */
export class StashStore extends TextStore<Stashed> {
  readonly noun = 'stash entry';

  /** That package writes the file whole, from what it read at its start, so it would undo any change of ours. */
  constructor(private readonly supiExtrasIsLoaded: () => boolean = () => false) {
    // No file can have this name, so no draft store has.
    super('/stash', path.join(stashDir(), 'prompt-stash.json'));
  }

  read(): Stashed[] {
    const stashes = Object.entries(readJson(this.file, StashFile)?.stashes ?? {});
    // An entry copied by hand may repeat another's id, but not its key.
    return stashes.map(([id, entry]) => ({ ...entry, id })).sort((a, b) => b.createdAt - a.createdAt);
  }

  create({ text, name }: Content): Stashed {
    const createdAt = Date.now();
    const suffix = randomInt(36 ** 4, 36 ** 5).toString(36);
    return { id: `stash-${createdAt}-${suffix}`, name: name?.trim() || defaultName(text), text, createdAt };
  }

  describe({ text, name, createdAt }: Stashed): Content & { time: number } {
    return { text, name: name === defaultName(text) ? undefined : name, time: createdAt };
  }

  assertWritable(): void {
    if (!this.supiExtrasIsLoaded()) return;
    throw new Error('supi-extras is installed and would undo this change. Use its /supi-stash, or remove it.');
  }

  protected checked(entry: Entry): Stashed {
    return validate(Stashed, entry, 'That is not a stash entry');
  }

  protected contentsWith(entries: Stashed[]): unknown {
    this.assertWritable();
    const stashes = Object.fromEntries(entries.map((entry) => [entry.id, entry]));
    return { ...readJson(this.file, StashFile), stashes };
  }

  protected override withText(entry: Stashed, text: string): Stashed {
    return { ...entry, text, name: this.describe(entry).name ?? defaultName(text) };
  }
}
