import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { jsonFileNames, readJson, writeJson } from '../../storage/json-file';
import { withLock } from '../../storage/lock';
import { piHome } from '../../storage/paths';

/** Fields that other tools have added are kept. */
const Draft = v.looseObject({
  id: v.pipe(v.string(), v.nonEmpty('it is empty')),
  text: v.pipe(
    v.string(),
    v.check((text) => text.trim() !== '', 'it is blank'),
  ),
  savedAt: v.pipe(
    v.string(),
    v.check((date) => !Number.isNaN(Date.parse(date)), 'it is not a date'),
  ),
});
export type Draft = v.InferOutput<typeof Draft>;

const DraftsFile = v.looseObject({
  version: v.literal(1),
  drafts: v.pipe(
    v.array(Draft),
    v.check((drafts) => new Set(drafts.map(({ id }) => id)).size === drafts.length, 'two have the same id'),
  ),
});

export function draftsDir(): string {
  return piHome('command-palette', 'drafts');
}

/** Blank text makes no draft. */
export function newDrafts(texts: string[]): Draft[] {
  const savedAt = new Date().toISOString();
  return texts.filter((text) => text.trim()).map((text) => ({ id: randomUUID(), text, savedAt }));
}

/** One session's drafts, newest first. A file that cannot be read is never written. */
export class DraftBox {
  private readonly file: string;

  /** `name` is the session id as it stands in the file's name. */
  private constructor(readonly name: string) {
    this.file = path.join(draftsDir(), `${name}.json`);
  }

  static of(sessionId: string): DraftBox {
    return new DraftBox(encodeURIComponent(sessionId));
  }

  static all(): DraftBox[] {
    return jsonFileNames(draftsDir()).map((name) => new DraftBox(name));
  }

  read(): Draft[] {
    return readJson(this.file, DraftsFile)?.drafts ?? [];
  }

  /** Runs `change` under the file's lock. It calls `save`, which throws if the write fails, before it touches anything else. */
  update<Result>(change: (drafts: Draft[], save: (drafts: Draft[]) => void) => Result): Promise<Result> {
    return withLock(this.file, () => {
      const stored = readJson(this.file, DraftsFile);
      return change(stored?.drafts ?? [], (drafts) => {
        writeJson(this.file, { ...stored, version: 1, drafts });
      });
    });
  }

  add(texts: string[]): Promise<void> {
    return this.update((drafts, save) => {
      save([...newDrafts(texts), ...drafts]);
    });
  }

  remove(id: string): Promise<void> {
    return this.update((drafts, save) => {
      save(drafts.filter((draft) => draft.id !== id));
    });
  }
}
