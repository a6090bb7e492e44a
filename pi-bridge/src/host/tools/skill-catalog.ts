import type { BeforeAgentStartEvent, Skill } from '@earendil-works/pi-coding-agent';
import { formatSkillsForPrompt } from '../../pi/agent';

/** One skill's lines in the system prompt; none for a skill that is not offered to the model. */
export function catalogEntry(skill: Skill): string {
  return /^ *<skill>$.*<\/skill>\n/ms.exec(formatSkillsForPrompt([skill]))?.[0] ?? '';
}

/** Takes skills out of one run's system prompt. Return its result from `before_agent_start`. */
export function hideSkills(event: BeforeAgentStartEvent, names: string[]): { systemPrompt: string } | undefined {
  const options = event.systemPromptOptions;
  const all = (options as Partial<typeof options>).skills ?? [];
  const hidden = all.filter(({ name }) => names.includes(name));
  if (hidden.length === 0) return undefined;
  const shown = all.filter((skill) => !hidden.includes(skill));
  // 1.x builds the prompt from this run's copy of the options. 0.73 passes the original, and ignores changes.
  if (Object.hasOwn(options, 'sections')) options.skills = shown;

  // The text still has them on 0.73, and on 1.x when an earlier extension has replaced the whole prompt.
  const prompt = event.systemPrompt;
  const systemPrompt = hidden.reduce(
    (text, skill) => text.replace(catalogEntry(skill), ''),
    prompt.replace(formatSkillsForPrompt(all), () => formatSkillsForPrompt(shown)),
  );
  return systemPrompt === prompt ? undefined : { systemPrompt };
}
