import type { ToolInfo } from '@earendil-works/pi-coding-agent';
import path from 'node:path';
import { estimateTokens, getAgentDir, loadSkills } from '../../pi/agent';
import type { Host } from '../lifecycle/host';
import { catalogEntry } from './skill-catalog';

/** A tool or skill as the model is told of it. */
export interface Capability {
  name: string;
  description: string;
  /** What it adds to every request, by pi's own estimate. */
  tokens: number;
}

export interface ExtensionTool extends Capability {
  /** Equal for the tools of one package, or of one extension that is in no package. */
  sourceId: string;
  sourceName: string;
}

function tokensIn(content: string): number {
  return estimateTokens({ role: 'user', content, timestamp: 0 });
}

function sourceOf({ source, origin, path: file }: ToolInfo['sourceInfo']): { sourceId: string; sourceName: string } {
  if (origin === 'package') {
    return { sourceId: source, sourceName: source.startsWith('npm:') ? source.slice(4) : path.basename(source) };
  }
  const { name, dir } = path.parse(file);
  return { sourceId: file, sourceName: name === 'index' ? path.basename(dir) : name };
}

export function describeTool({ name, description, parameters, promptGuidelines, sourceInfo }: ToolInfo): ExtensionTool {
  const text = [JSON.stringify({ name, description, parameters }), promptGuidelines].join('');
  return { name, description, tokens: tokensIn(text), ...sourceOf(sourceInfo) };
}

export function modelVisibleSkills(host: Host): Capability[] {
  const skillPaths = host.pi
    .getCommands()
    .flatMap(({ source, sourceInfo }) => (source === 'skill' ? sourceInfo.path : []));
  return loadSkills({ cwd: host.cwd, agentDir: getAgentDir(), skillPaths, includeDefaults: false })
    .skills.filter(({ disableModelInvocation }) => !disableModelInvocation)
    .map((skill) => ({ name: skill.name, description: skill.description, tokens: tokensIn(catalogEntry(skill)) }));
}
