import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { validate } from '../../../../common/src/protocol/errors';
import { jsonFileNames, readJson, writeJson } from '../../../../common/src/storage/json-file';
import { paletteDir, piHome } from '../../../../common/src/storage/paths';
import { type Content, type Entry, TextStore } from './text-store';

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

/** The shared format does not say whose drafts they are, and a session without messages has no file that would. */
const Origin = v.object({ version: v.literal(1), cwd: v.string(), sessionName: v.optional(v.string()) });
export type Origin = Omit<v.InferOutput<typeof Origin>, 'version'>;

export function draftsDir(): string {
  return piHome('command-palette', 'drafts');
}

/** One session's drafts, in the file format of pi-command-palette. */
export class DraftStore extends TextStore<Draft> {
  readonly noun = 'draft';

  /** `name` is the session id as it stands in the file's name. */
  private constructor(
    name: string,
    private readonly knownOrigin?: Origin,
  ) {
    super(name, path.join(draftsDir(), `${name}.json`));
  }

  static of(sessionId: string, origin?: Origin): DraftStore {
    return new DraftStore(encodeURIComponent(sessionId), origin);
  }

  static named(name: string): DraftStore {
    return new DraftStore(path.basename(name));
  }

  static all(): DraftStore[] {
    return jsonFileNames(draftsDir()).map((name) => new DraftStore(name));
  }

  /** Undefined for drafts that another tool, or the first release, saved. */
  get origin(): Origin | undefined {
    try {
      return readJson(this.originFile, Origin);
    } catch {
      return undefined;
    }
  }

  override write(drafts: Draft[]): void {
    super.write(drafts);
    try {
      if (drafts.length === 0) return;
      if (this.knownOrigin) writeJson(this.originFile, { version: 1, ...this.knownOrigin }, { durable: false });
    } catch {
      // Without it, drafts that have no session file are listed in every project.
    }
  }

  read(): Draft[] {
    return readJson(this.file, DraftsFile)?.drafts ?? [];
  }

  /** The format has no name, but allows extra fields. So one that came from the stash is not lost. */
  create({ text, name }: Content): Draft {
    if (!text.trim()) throw new Error('A draft cannot be blank.');
    return { id: randomUUID(), text, savedAt: new Date().toISOString(), ...(name && { name }) };
  }

  describe({ text, name, savedAt }: Draft): Content & { time: number } {
    return { text, name: typeof name === 'string' ? name : undefined, time: Date.parse(savedAt) };
  }

  private get originFile(): string {
    return paletteDir('draft-origins', `${this.name}.json`);
  }

  protected checked(entry: Entry): Draft {
    return validate(Draft, entry, 'That is not a draft');
  }

  protected contentsWith(drafts: Draft[]): unknown {
    return { ...readJson(this.file, DraftsFile), version: 1, drafts };
  }
}
