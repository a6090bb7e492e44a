import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent';
import { getSupportedThinkingLevels } from '../../pi/agent';
import { scopedModelsOnOldPi } from '../internals/session';
import type { Host } from '../lifecycle/host';
import { piSettings } from '../packages/settings';
import { repaint } from '../terminal/terminal';

type Model = NonNullable<ExtensionContext['model']>;
export type ThinkingLevel = ReturnType<ExtensionAPI['getThinkingLevel']>;

export interface ModelInfo {
  /** `provider/id`. */
  id: string;
  name: string;
  scoped: boolean;
  isDefault: boolean;
}

function idOf(model: Model): string {
  return `${model.provider}/${model.id}`;
}

export function currentModelId(host: Host): string | undefined {
  const { model } = host.ctx;
  return model && idOf(model);
}

/** In the order in which pi cycles through them. Only 1.x has them on the context. */
function scopedIds(host: Host): string[] {
  const scoped = (host.ctx as Partial<ExtensionContext>).scopedModels ?? scopedModelsOnOldPi(host);
  return scoped.map(({ model }) => idOf(model));
}

/** The models that have credentials. */
export function availableModels(host: Host): ModelInfo[] {
  const scoped = new Set(scopedIds(host));
  const settings = piSettings(host);
  const [provider, id] = [settings.getDefaultProvider(), settings.getDefaultModel()];
  return host.ctx.modelRegistry.getAvailable().map((model) => ({
    id: idOf(model),
    name: model.name,
    scoped: scoped.has(idOf(model)),
    isDefault: model.provider === provider && model.id === id,
  }));
}

function findModel(host: Host, id: string): Model {
  const { modelRegistry } = host.ctx;
  const available = modelRegistry.getAvailable();
  const exact = available.find((model) => idOf(model) === id);
  const byBareId = available.filter((model) => model.id === id);
  const model = exact ?? (byBareId.length === 1 ? byBareId[0] : undefined);
  if (model) return model;
  if (byBareId.length > 1) throw new Error(`"${id}" could be ${byBareId.map(idOf).join(' or ')}.`);
  const known = modelRegistry.getAll().some((candidate) => idOf(candidate) === id);
  throw new Error(known ? `pi has no credentials for ${id}.` : `Unknown model "${id}". Name one as provider/id.`);
}

/** Like pi's own picker: 0.73 also saves the choice as the default, 1.x does not. */
export async function switchModel(host: Host, id: string): Promise<string> {
  const model = findModel(host, id);
  if (!(await host.pi.setModel(model))) throw new Error(`pi has no credentials for ${id}.`);
  repaint(host);
  return idOf(model);
}

export async function saveDefaultModel(host: Host, id: string): Promise<void> {
  const model = findModel(host, id);
  const settings = piSettings(host);
  const inScope = scopedIds(host).includes(id);
  // pi skips the write without a word when it could not load the file.
  throwSettingsError(settings.drainErrors());
  settings.setDefaultModelAndProvider(model.provider, model.id);
  // At start-up pi passes over a default that lies outside a non-empty scope.
  const scope = settings.getGlobalSettings().enabledModels ?? [];
  if (scope.length > 0 && !inScope && !scope.includes(id)) settings.setEnabledModels([...scope, id]);
  await settings.flush();
  throwSettingsError(settings.drainErrors());
}

function throwSettingsError(errors: { scope: string; error: Error }[]): void {
  const failure = errors.find(({ scope }) => scope === 'global');
  if (failure) throw new Error(`Cannot save to pi's settings.json: ${failure.error.message}`);
}

export function thinkingLevels(host: Host): { supported: ThinkingLevel[]; current: ThinkingLevel } {
  const { model } = host.ctx;
  return { supported: model ? getSupportedThinkingLevels(model) : ['off'], current: host.pi.getThinkingLevel() };
}

/** pi itself would turn an unsupported level into another one without a word. */
export function setThinkingLevel(host: Host, name: string): void {
  const { supported } = thinkingLevels(host);
  const level = supported.find((candidate) => candidate === name);
  if (!level) {
    const model = currentModelId(host) ?? 'The model';
    throw new Error(`${model} does not support thinking level "${name}". It supports: ${supported.join(', ')}.`);
  }
  host.pi.setThinkingLevel(level);
  repaint(host);
}
