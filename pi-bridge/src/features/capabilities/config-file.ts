import { accessSync, constants, lstatSync, mkdirSync, readlinkSync, statSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { messageOf, validate } from '../../protocol/errors';
import { readJson, writeFailure, writeJson } from '../../storage/json-file';
import { withLock } from '../../storage/lock';
import { realPath, tildePath } from '../../storage/paths';

/** Passes the object through as it is. valibot's own object schemas accept arrays, and drop a key like "constructor". */
export const JsonObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected an object',
);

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

function readConfig(file: string): { config: Record<string, unknown>; section: Section } {
  let config: Record<string, unknown> = {};
  let problem: string | undefined;
  try {
    config = readJson(file, JsonObject) ?? {};
    validate(Config, config, `Cannot use ${tildePath(file)}`);
  } catch (error) {
    problem = messageOf(error);
  }
  // The names in a faulty section still count: they block the global profiles that they were meant to replace.
  const fields = (value: unknown): Record<string, unknown> => (v.is(JsonObject, value) ? value : {});
  const { profiles, defaultProfile } = fields(config.sessionCapabilities);
  return { config, section: { profiles: new Map(Object.entries(fields(profiles))), defaultProfile, problem } };
}

export function readSection(file: string): Section {
  return readConfig(file).section;
}

/** Where writing to `file` must land, also when it is a link to a file that does not exist yet. */
function linkTarget(file: string): string {
  const real = realPath(file);
  const isDangling = lstatSync(real, { throwIfNoEntry: false }) && !statSync(real, { throwIfNoEntry: false });
  return isDangling ? linkTarget(path.resolve(path.dirname(real), readlinkSync(real))) : real;
}

function prepare(file: string, isShared: boolean): { target: string; mode: number } {
  try {
    const target = linkTarget(file);
    const existing = statSync(target, { throwIfNoEntry: false });
    // Replacing the file would get round its being read-only.
    if (existing) accessSync(target, constants.W_OK);
    else if (isShared) mkdirSync(path.dirname(target), { recursive: true });
    return { target, mode: existing?.mode ?? (isShared ? 0o644 : 0o600) };
  } catch (error) {
    throw writeFailure(file, error);
  }
}

/**
 * Lets `edit` change the section as it is on disk at that moment. The other sections, the file's mode and a link
 * to it all stay. A new file is owner-only unless `isShared`.
 */
export async function editSection(file: string, isShared: boolean, edit: (section: Section) => void): Promise<void> {
  const { target, mode } = prepare(file, isShared);
  await withLock(target, () => {
    const { config, section } = readConfig(file);
    if (section.problem) throw new Error(`${section.problem} Nothing was changed.`);
    edit(section);
    const { profiles, defaultProfile } = section;
    const isEmpty = profiles.size === 0 && defaultProfile === undefined;
    const fields = { profiles: profiles.size > 0 ? Object.fromEntries(profiles) : undefined, defaultProfile };
    writeJson(target, { ...config, sessionCapabilities: isEmpty ? undefined : fields }, { mode });
  });
}
