import * as v from 'valibot';
import { dotted, plural } from '../../../../common/src/protocol/text';

export const SCOPES = ['project', 'global'] as const;
export type Scope = (typeof SCOPES)[number];

export const ID_RULE = 'A profile name is lowercase words joined by hyphens, with no digits, such as quiet-review';
export const ProfileId = v.pipe(v.string(), v.regex(/^[a-z]+(?:-[a-z]+)*$/, ID_RULE));

export const Names = v.pipe(
  v.array(v.pipe(v.string(), v.nonEmpty('a name cannot be empty'))),
  v.transform((names) => [...new Set(names)]),
);

export interface Exclusions {
  excludedTools: string[];
  hiddenSkills: string[];
}

export interface Profile extends Exclusions {
  id: string;
  source: Scope;
}

export function describeExclusions({ excludedTools, hiddenSkills }: Exclusions): string {
  const parts = [
    excludedTools.length > 0 && plural(excludedTools.length, 'tool'),
    hiddenSkills.length > 0 && plural(hiddenSkills.length, 'skill'),
  ];
  return `hides ${parts.filter(Boolean).join(' and ') || 'nothing'}`;
}

export function listExclusions({ excludedTools, hiddenSkills }: Exclusions): string {
  return dotted(excludedTools.join(', '), hiddenSkills.map((name) => `skill:${name}`).join(', '));
}
