import fs from 'node:fs';
import { BRIDGE, type Client, type Linked, type ModelRequest, type Sandbox, until } from '../support';

export const GLOBAL = '~/.pi/agent/supi/config.json';
export const PROJECT = '.pi/supi/config.json';

const TOOL = `const tool = (name) => ({
  name, label: name, description: 'Does ' + name, promptSnippet: 'Snippet of ' + name,
  parameters: { type: 'object', properties: {} },
  execute: async () => ({ content: [{ type: 'text', text: 'RAN ' + name }], details: {} }),
});`;

const OPS = `${TOOL}
export default (pi) => {
  pi.registerTool(tool('deploy'));
  pi.registerTool({ ...tool('rollback'), description: 'Undoes a release. '.repeat(100) });
};`;

/** Another package's habits, and commands for what users do through pi's own pickers. */
const NEIGHBOUR = `import * as sdk from '@mariozechner/pi-coding-agent';
${TOOL}
export default (pi) => {
  const command = (name, handler) => pi.registerCommand(name, { description: name, handler });
  const turnOn = (name) => pi.setActiveTools([...pi.getActiveTools(), name]);
  const turnOff = (name) => pi.setActiveTools(pi.getActiveTools().filter((other) => other !== name));
  const messages = (ctx, role) => ctx.sessionManager.getEntries().filter((entry) => entry.message?.role === role);
  pi.registerTool(tool('find_docs'));
  pi.registerTool(tool('slow_scan'));
  pi.on('session_start', () => turnOff('slow_scan'));
  pi.on('input', ({ text }) => text.startsWith('$') ? { action: 'transform', text: '/skill:' + text.slice(1) } : undefined);
  pi.on('before_agent_start', ({ prompt }) => { if (prompt === 'insist') turnOn('deploy'); });
  command('on', async (name) => turnOn(name));
  command('off', async (name) => turnOff(name));
  command('late', async (name) => pi.registerTool(tool(name)));
  command('again', (_, ctx) => ctx.reload());
  command('fork-at', (n, ctx) => ctx.fork(messages(ctx, 'user')[n].id));
  command('back-to', (n, ctx) => ctx.navigateTree(messages(ctx, 'assistant')[n].id));
  command('child', async (text, { cwd }) => {
    const resourceLoader = new sdk.DefaultResourceLoader({ cwd, agentDir: sdk.getAgentDir(), additionalExtensionPaths: [${JSON.stringify(BRIDGE)}] });
    await resourceLoader.reload();
    const { session } = await sdk.createAgentSession({ cwd, resourceLoader, sessionManager: sdk.SessionManager.inMemory() });
    await session.bindExtensions({});
    await session.prompt(text);
    session.dispose();
  });
};`;

const skill = (name: string, more = '') =>
  `---\nname: ${name}\ndescription: How to ${name}\n${more}---\nSteps of ${name}.\n`;

export const WORKSHOP = {
  settings: { packages: ['./ops'] },
  files: {
    '~/.pi/agent/ops/package.json': JSON.stringify({ name: 'ops', pi: { extensions: ['./tools.js'] } }),
    '~/.pi/agent/ops/tools.js': OPS,
    '~/.pi/agent/extensions/neighbour.js': NEIGHBOUR,
    '~/.pi/agent/skills/release/SKILL.md': skill('release'),
    '~/.pi/agent/skills/review/SKILL.md': skill('review'),
    '~/.pi/agent/skills/manual/SKILL.md': skill('manual', 'disable-model-invocation: true\n'),
  },
};

const BUILTINS = ['read', 'bash', 'edit', 'write'];
const EVERYTHING = ['deploy', 'find_docs', 'rollback', 'skill:release', 'skill:review'];

export const allBut = (...hidden: string[]) => EVERYTHING.filter((name) => !hidden.includes(name));

export function systemPrompt({ body }: ModelRequest): string {
  return body.messages.flatMap((m: any) => (['system', 'developer'].includes(m.role) ? m.content : [])).join('\n');
}

export const toolsIn = ({ body }: ModelRequest): string[] => body.tools.map((tool: any) => tool.function.name);

/** The extension tools and the skills that a request tells the model of, in its tools or its system prompt. */
export function offeredIn(request: ModelRequest): string[] {
  const named = (pattern: RegExp) => Array.from(systemPrompt(request).matchAll(pattern), ([, name]) => name);
  const tools = toolsIn(request).filter((name) => !BUILTINS.includes(name));
  const skills = named(/<name>(.*)<\/name>/g).map((name) => `skill:${name}`);
  return [...new Set([...tools, ...named(/Snippet of (\w+)/g)])].sort().concat(skills.sort());
}

/** Sends a message, waits for the run to end, and returns its last request. */
export async function ask({ sandbox, pi, client }: Linked, text = `Message ${Math.random()}`): Promise<ModelRequest> {
  const done = `Done ${Math.random().toString(36).slice(2)}.`;
  sandbox.model.next({ text: done });
  await client.run('send', { text });
  await pi.waitFor(done);
  await until(async () => (await client.page('capabilities')).labels.includes('Profiles'), 'pi to be idle');
  return sandbox.model.requests.at(-1)!;
}

export const offered = async (linked: Linked) => offeredIn(await ask(linked));

export async function choose(client: Client, ...labels: string[]): Promise<void> {
  for (const label of labels) await client.pick('capabilities', label);
}

export const writeConfig = (sandbox: Sandbox, file: string, section: unknown, others = {}) =>
  sandbox.write(file, JSON.stringify({ ...others, sessionCapabilities: section }));

export const readConfig = (sandbox: Sandbox, file: string) => JSON.parse(sandbox.read(file));

export function removeConfigs(sandbox: Sandbox): void {
  for (const folder of ['~/.pi/agent/supi', '.pi']) fs.rmSync(sandbox.path(folder), { recursive: true, force: true });
}

/** By its header: on 0.73 a fork's file can be named after another id. */
function sessionFile(sandbox: Sandbox, id: string): string {
  const files = fs.globSync(sandbox.path('~/.pi/agent/sessions/*/*.jsonl'));
  return files.find((file) => sandbox.read(file).includes(`"id":"${id}"`))!;
}

export function storedOverrides({ sandbox, client }: Linked): any[] {
  const lines = sandbox.read(sessionFile(sandbox, client.state.sessionId)).trim().split('\n');
  return lines.map((line) => JSON.parse(line)).flatMap((e) => (e.customType === 'supi-capabilities' ? [e.data] : []));
}

/** The footer's status, or '' for none. */
export const waitForFooter = ({ pi }: Linked, text: string) =>
  until(
    () => (/◈.*/.exec(pi.screen())?.[0].trim() ?? '') === text,
    () => `the status "${text}" in\n${pi.screen()}`,
  );
