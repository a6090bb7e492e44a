import type { AgentSession } from '@mariozechner/pi-coding-agent';
import { accessSync, constants } from 'node:fs';
import { tildePath } from '../../../../common/src/storage/paths';

/** pi sends `/name` to the model as it stands when the skill or template has gone, or a skill's file has. */
export function assertExpandable(session: AgentSession, text: string): void {
  const [command = ''] = text.split(' ', 1);
  if (session.promptTemplates.some(({ name }) => `/${name}` === command)) return;
  const skill = session.resourceLoader.getSkills().skills.find(({ name }) => `/skill:${name}` === command);
  if (!skill) throw new Error(`${command} no longer exists.`);
  try {
    accessSync(skill.filePath, constants.R_OK);
  } catch {
    throw new Error(`The file of ${command}, ${tildePath(skill.filePath)}, cannot be read.`);
  }
}
