import * as v from 'valibot';
import { messageOf, validate } from '../../../../common/src/protocol/errors';
import { tildePath } from '../../../../common/src/storage/paths';
import { changeSettings, readSettings, type SettingChange } from '../../../../common/src/storage/settings-file';

/** Passes the object through as it is. valibot's own object schemas accept arrays, and drop a key like "constructor". */
export const JsonObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected an object',
);

const SECTION = 'sessionCapabilities';
const SectionFields = { profiles: v.optional(JsonObject), defaultProfile: v.optional(v.unknown()) };
const Config = v.object({ sessionCapabilities: v.optional(v.pipe(JsonObject, v.strictObject(SectionFields))) });

/** Our section of a config.json, with its values as they were written. */
export interface Section {
  profiles: Map<string, unknown>;
  /** Undefined inherits; null means no default. */
  defaultProfile: unknown;
  /** Why nothing in this section can be used. */
  problem?: string;
}

export function readSection(file: string): Section {
  let config: Record<string, unknown> = {};
  let problem: string | undefined;
  try {
    config = readSettings(file, JsonObject) ?? {};
    validate(Config, config, `Cannot use ${tildePath(file)}`);
  } catch (error) {
    problem = messageOf(error);
  }
  // The names in a faulty section still count: they block the global profiles that they were meant to replace.
  const fields = (value: unknown): Record<string, unknown> => (v.is(JsonObject, value) ? value : {});
  const { profiles, defaultProfile } = fields(config.sessionCapabilities);
  return { profiles: new Map(Object.entries(fields(profiles))), defaultProfile, problem };
}

/** Only what differs is written, so that the comments on the rest stay. What has become empty is removed. */
function changesBetween(before: Section, after: Section): SettingChange[] {
  if (after.profiles.size === 0 && after.defaultProfile === undefined) return [[[SECTION], undefined]];
  const ids = new Set([...before.profiles.keys(), ...after.profiles.keys()]);
  const changed = [...ids].filter((id) => before.profiles.get(id) !== after.profiles.get(id));
  const profiles = changed.map((id): SettingChange => [[SECTION, 'profiles', id], after.profiles.get(id)]);
  return [
    ...(after.profiles.size > 0 ? profiles : [[[SECTION, 'profiles'], undefined] satisfies SettingChange]),
    [[SECTION, 'defaultProfile'], after.defaultProfile],
  ];
}

/** Lets `edit` change the section as it is on disk at that moment. A new file is owner-only unless `isShared`. */
export function editSection(file: string, isShared: boolean, edit: (section: Section) => void): Promise<void> {
  const decide = (): SettingChange[] => {
    const before = readSection(file);
    if (before.problem) throw new Error(`${before.problem} Nothing was changed.`);
    const after = { ...before, profiles: new Map(before.profiles) };
    edit(after);
    return changesBetween(before, after);
  };
  return changeSettings(file, decide, { isShared });
}
