import { piPackages } from './packages';

// What we use of pi's own exports. Only types are imported from its packages directly.

const { agent, ai } = piPackages();

export const {
  copyToClipboard,
  createEditToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
  estimateTokens,
  formatSkillsForPrompt,
  getAgentDir,
  getSelectListTheme,
  loadSkills,
  parseSkillBlock,
  SessionManager,
  SettingsManager,
  VERSION,
} = agent;

export const { getSupportedThinkingLevels } = ai;

export function piIsBefore(version: string): boolean {
  const numbers = (text: string): number[] => text.split('.').map((part) => parseInt(part));
  const other = numbers(version);
  const differences = numbers(VERSION).map((part, at) => part - (other[at] ?? 0));
  return (differences.find(Boolean) ?? 0) < 0;
}
