import path from 'node:path';
import * as v from 'valibot';
import { messageOf, validate } from '../../../../common/src/protocol/errors';
import { oneLine } from '../../../../common/src/protocol/text';
import { piHome, tildePath } from '../../../../common/src/storage/paths';
import { editSection, JsonObject, readSection, type Section } from './config-file';
import { Names, type Profile, ProfileId, type Scope, SCOPES } from './profile';

const Definition = v.pipe(
  JsonObject,
  v.strictObject({ excludedTools: v.optional(Names, []), hiddenSkills: v.optional(Names, []) }),
);

/** A name in one scope's file, with its profile or the reason why it has none. */
export type Saved = { id: string; source: Scope } & (
  { profile: Profile; problem?: undefined } | { profile?: undefined; problem: string }
);

export interface Project {
  cwd: string;
  isProjectTrusted: boolean | undefined;
}

/** The saved profiles, as the files were when this object was made. */
export class Profiles {
  /** In order of precedence. An untrusted project's file is never opened. */
  readonly scopes: Scope[];
  private readonly files: Record<Scope, string>;
  private readonly sections: Map<Scope, Section>;

  constructor({ cwd, isProjectTrusted }: Project) {
    this.files = {
      project: path.join(cwd, '.pi', 'supi', 'config.json'),
      global: piHome('agent', 'supi', 'config.json'),
    };
    this.scopes = isProjectTrusted !== false ? [...SCOPES] : ['global'];
    this.sections = new Map(this.scopes.map((scope) => [scope, readSection(this.files[scope])]));
  }

  get problems(): string[] {
    return [...this.sections.values()].flatMap(({ problem }) => problem ?? []);
  }

  fileName(scope: Scope): string {
    return tildePath(this.files[scope]);
  }

  /** The project's first, so the first with an id is the one in force. */
  all(): Saved[] {
    return [...this.sections].flatMap(([source, { profiles, problem }]) =>
      Array.from(profiles, ([id, value]): Saved => {
        if (problem) return { id, source, problem };
        const fault = `Profile "${oneLine(id, 60)}" in ${this.fileName(source)} is invalid`;
        try {
          validate(ProfileId, id, fault);
          return { id, source, profile: { id, source, ...validate(Definition, value, fault) } };
        } catch (error) {
          return { id, source, problem: messageOf(error) };
        }
      }),
    );
  }

  find(id: string, source?: Scope): Saved | undefined {
    return this.all().find((saved) => saved.id === id && (source ?? saved.source) === saved.source);
  }

  resolve(id: string): Profile {
    const saved = this.find(id);
    if (saved?.profile) return saved.profile;
    throw new Error(saved?.problem ?? [`There is no profile "${oneLine(id, 60)}".`, ...this.problems].join(' '));
  }

  /** What new sessions start with. Throws when the default that counts is invalid or missing. */
  defaultProfile(): Profile | undefined {
    for (const [scope, { defaultProfile, problem }] of this.sections) {
      if (problem) throw new Error(problem);
      if (defaultProfile === null) return undefined;
      if (defaultProfile === undefined) continue;
      return this.resolve(
        validate(ProfileId, defaultProfile, `"defaultProfile" in ${this.fileName(scope)} is invalid`),
      );
    }
    return undefined;
  }

  isDefaultAnywhere(id: string): boolean {
    return [...this.sections.values()].some(({ defaultProfile }) => defaultProfile === id);
  }

  edit(scope: Scope, change: (section: Section) => void): Promise<void> {
    return editSection(this.files[scope], scope === 'project', change);
  }
}
