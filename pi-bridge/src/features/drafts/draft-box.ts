import { randomUUID } from 'node:crypto';
import path from 'node:path';
import * as v from 'valibot';
import { jsonFileNames, readJson } from '../../storage/json-file';
import { piHome } from '../../storage/paths';
import { Box, type Content } from './box';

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

/** One session's drafts, in the file format of pi-command-palette. */
export class DraftBox extends Box<Draft> {
  readonly noun = 'draft';

  /** `name` is the session id as it stands in the file's name. */
  private constructor(name: string) {
    super(name, path.join(draftsDir(), `${name}.json`));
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

  /** The format has no name, but allows extra fields. So one that came from the stash is not lost. */
  create({ text, name }: Content): Draft {
    if (!text.trim()) throw new Error('A draft cannot be blank.');
    return { id: randomUUID(), text, savedAt: new Date().toISOString(), ...(name && { name }) };
  }

  describe({ text, name, savedAt }: Draft): Content & { time: number } {
    return { text, name: typeof name === 'string' ? name : undefined, time: Date.parse(savedAt) };
  }

  protected contentsWith(drafts: Draft[]): unknown {
    return { ...readJson(this.file, DraftsFile), version: 1, drafts };
  }
}
