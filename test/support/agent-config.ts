import path from 'node:path';
import { writeJson } from './home';

const MODELS = [
  { id: 'm1', contextWindow: 100_000, cost: { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 } },
  { id: 'm2', reasoning: true },
  { id: 'm3' },
  { id: 'alpha-large', name: 'Alpha Large', reasoning: true, input: ['text', 'image'] },
  { id: 'beta-mini', name: 'Beta Mini' },
  { id: 'zeta-m1', name: 'Zeta' },
];

const SETTINGS = {
  defaultProvider: 'mock',
  defaultModel: 'm1',
  enabledModels: ['mock/m1', 'mock/m2'],
  quietStartup: true,
  // Lets a two-message session be compacted.
  compaction: { keepRecentTokens: 1 },
  // A scripted error then ends the turn, where pi would retry for many seconds.
  retry: { enabled: false, provider: { maxRetries: 0 } },
};

export function writeAgentConfig(agentDir: string, baseUrl: string, settings: object): void {
  const mock = { baseUrl, api: 'openai-completions', apiKey: 'mock-key', models: MODELS };
  // The old line rejects a custom provider without a key, so the model without credentials joins a built-in one.
  const groq = { baseUrl, models: [{ id: 'no-key', api: 'openai-completions' }] };
  writeJson(path.join(agentDir, 'models.json'), { providers: { mock, groq } });
  writeJson(path.join(agentDir, 'settings.json'), { ...SETTINGS, ...settings });
}
