import * as v from 'valibot';
import { Names, type Profile, ProfileId, SCOPES } from './profile';

/** The session entry's type and the footer status's key, both shared with supi-extras. */
export const OVERRIDES_KEY = 'supi-capabilities';

const List = v.optional(Names, []);
const Snapshot = v.strictObject({
  id: ProfileId,
  source: v.picklist(SCOPES),
  excludedTools: Names,
  hiddenSkills: Names,
});

const Overrides = v.object({
  version: v.literal(1),
  eligibleToolNames: List,
  initiallyInactiveToolNames: List,
  toolDenylist: List,
  /** Turned on by the user, and so kept on where pi would restore an earlier set of tools. */
  toolEnabledNames: List,
  hiddenSkillNames: List,
  /** The profile as it was when it was applied. */
  profileSnapshot: v.fallback(v.optional(Snapshot), undefined),
});

/** One session entry. Each holds the whole state. */
export type Overrides = v.InferOutput<typeof Overrides>;

export const NO_OVERRIDES: Overrides = v.parse(Overrides, { version: 1 });

export const RESET_TOOLS = { toolDenylist: [], toolEnabledNames: [] };
export const RESET_SKILLS = { hiddenSkillNames: [] };
export const RESET_ALL = { ...RESET_TOOLS, ...RESET_SKILLS, profileSnapshot: undefined };

export function latestOverrides(stored: unknown[]): Overrides | undefined {
  const latest = stored.findLast((data) => v.is(Overrides, data));
  return latest === undefined ? undefined : v.parse(Overrides, latest);
}

export function without(names: string[], removed: string[]): string[] {
  return names.filter((name) => !removed.includes(name));
}

export function union(...lists: string[][]): string[] {
  return [...new Set(lists.flat())];
}

export function withTools(from: Overrides, names: string[], on: boolean): Partial<Overrides> {
  return {
    toolDenylist: (on ? without : union)(from.toolDenylist, names),
    toolEnabledNames: (on ? union : without)(from.toolEnabledNames, names),
  };
}

export function withSkills(from: Overrides, names: string[], on: boolean): Partial<Overrides> {
  return { hiddenSkillNames: (on ? without : union)(from.hiddenSkillNames, names) };
}

export function withProfile(profile: Profile): Partial<Overrides> {
  const { excludedTools, hiddenSkills } = profile;
  return { ...RESET_TOOLS, toolDenylist: excludedTools, hiddenSkillNames: hiddenSkills, profileSnapshot: profile };
}

export function overrideCount({ toolDenylist, toolEnabledNames, hiddenSkillNames }: Overrides): number {
  return toolDenylist.length + toolEnabledNames.length + hiddenSkillNames.length;
}

/** The applied profile's name, and whether the session has departed from it. */
export function profileLabel({ profileSnapshot: applied, toolDenylist, hiddenSkillNames }: Overrides): string {
  if (!applied) return '';
  const same = (a: string[], b: string[]): boolean => a.length === b.length && without(a, b).length === 0;
  const unchanged = same(applied.excludedTools, toolDenylist) && same(applied.hiddenSkills, hiddenSkillNames);
  return unchanged ? applied.id : `${applied.id} Modified`;
}

export function footerText(overrides: Overrides): string | undefined {
  const count = overrideCount(overrides);
  return count > 0 || overrides.profileSnapshot ? `◈${String(count)} ${profileLabel(overrides)}`.trim() : undefined;
}
