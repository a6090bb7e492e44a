import { writeJson } from '../../../../common/src/storage/json-file';
import { withLock } from '../../../../common/src/storage/lock';
import { recordRemoval, type Removal } from './removals';

export interface Entry {
  id: string;
  text: string;
  /** What the format, or another tool, adds. */
  [field: string]: unknown;
}

export interface Content {
  text: string;
  /** Only one that the user chose. */
  name?: string;
}

/** The new entry that an edit went to after a conflict. Later saves follow it, and do not add one each. */
const successors = new Map<string, string>();

/**
 * A file of saved texts, newest first: a session's drafts, or the stash. Subclasses supply the format.
 * Nothing is cached, since other pis write here too, and a file that cannot be read is never written.
 */
export abstract class TextStore<Stored extends Entry = Entry> {
  /** What messages call one entry. */
  abstract readonly noun: string;

  /** `name` tells it from every other store. */
  protected constructor(
    readonly name: string,
    readonly file: string,
  ) {}

  abstract read(): Stored[];
  abstract create(content: Content): Stored;
  abstract describe(entry: Stored): Content & { time: number };
  /** Throws unless the entry is one of this format's. */
  protected abstract checked(entry: Entry): Stored;
  /** The file's new contents, with the fields that other tools have added. Throws if the file is damaged. */
  protected abstract contentsWith(entries: Stored[]): unknown;

  /** Call within `withStores`. */
  write(entries: Stored[]): void {
    writeJson(this.file, this.contentsWith(entries));
  }

  get(id: string): Stored {
    const entry = this.read().find((candidate) => candidate.id === id);
    if (!entry) throw new Error(`That ${this.noun} no longer exists.`);
    return entry;
  }

  /** Blank text makes no entry. The first is made last, so that a sort by time keeps their order. */
  entriesFor(texts: string[]): Stored[] {
    const oldestFirst = texts.filter((text) => text.trim()).reverse();
    return oldestFirst.map((text) => this.create({ text })).reverse();
  }

  /** Call within `withStores`. */
  prepend(entries: Stored[]): void {
    if (entries.length > 0) this.write([...entries, ...this.read()]);
  }

  add(texts: string[]): Promise<void> {
    return withStores([this], () => this.prepend(this.entriesFor(texts)));
  }

  /** Resolves with the id of the removal, by which it can be undone. */
  remove(ids: string[], how: Removal['how'] = 'deleted'): Promise<string> {
    return withStores([this], () => {
      const [all, doomed] = [this.read(), new Set(ids)];
      const entries = all.filter(({ id }) => doomed.has(id));
      if (entries.length === 0) throw new Error(`That ${this.noun} no longer exists.`);
      return recordRemoval({ how, box: this.name, entries }, () => this.write(all.filter(({ id }) => !doomed.has(id))));
    });
  }

  /** Gives removed entries their old places. */
  putBack(removed: Entry[]): Promise<void> {
    return withStores([this], () => {
      const entries = this.read();
      for (const entry of removed.map((raw) => this.checked(raw))) {
        const namesake = entries.find(({ id }) => id === entry.id);
        if (namesake?.text === entry.text) continue;
        const { time } = this.describe(entry);
        const at = entries.findIndex((other) => this.describe(other).time < time);
        entries.splice(at < 0 ? entries.length : at, 0, namesake ? this.create(this.describe(entry)) : entry);
      }
      this.write(entries);
    });
  }

  moveTo(target: TextStore, id: string): Promise<void> {
    return withStores([this, target], () => this.exchange(id, target, [target.create(this.describe(this.get(id)))]));
  }

  /** Takes one entry out of this store and puts `gained` in `target`: both or neither. Call within `withStores`. */
  exchange(id: string, target: TextStore, gained: Entry[]): void {
    const rest = this.read().filter((entry) => entry.id !== id);
    if (target.file === this.file || gained.length === 0) {
      this.write([...(gained as Stored[]), ...rest]);
      return;
    }
    // Two files cannot change in one write. A kill between the two leaves a copy too many, never one too few.
    const before = target.read();
    target.write([...gained, ...before]);
    try {
      this.write(rest);
    } catch (error) {
      target.write(before);
      throw error;
    }
  }

  /** Saves an edit of `base`. Returns false if the entry had changed or gone, so that `text` became a new one. */
  rewrite(id: string, base: string, text: string): Promise<boolean> {
    return withStores([this], () => {
      if (!text.trim()) throw new Error(`A ${this.noun} cannot be blank, so it was left as it was.`);
      const entries = this.read();
      if (entries.some((entry) => entry.id === id && entry.text === text)) return true;
      const key = `${this.name}/${id}`;
      const edited = entries.find((entry) => [id, successors.get(key)].includes(entry.id) && entry.text === base);
      if (edited) {
        this.write(entries.map((entry) => (entry === edited ? this.withText(entry, text) : entry)));
        return true;
      }
      const successor = this.create({ text });
      this.write([successor, ...entries]);
      successors.set(key, successor.id);
      return false;
    });
  }

  protected withText(entry: Stored, text: string): Stored {
    return { ...entry, text };
  }
}

/**
 * Runs `change` while no other pi can change these stores. It is synchronous, so no keystroke comes between
 * reading pi's editor and replacing its text. Every pi locks in the same order, so two never wait for each other.
 */
export function withStores<Result>(stores: TextStore[], change: () => Result): Promise<Result> {
  const lock = async ([file, ...others]: string[]): Promise<Result> =>
    file === undefined ? change() : withLock(file, () => lock(others));
  return lock([...new Set(stores.map(({ file }) => file))].sort());
}

export function countOf(store: TextStore): number | 'unavailable' {
  try {
    return store.read().length;
  } catch {
    return 'unavailable';
  }
}
