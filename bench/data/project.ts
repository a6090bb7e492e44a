import type { Sandbox } from '../../test/support';
import { seededChoices } from '../../test/support/random';
import { sessionFolder } from '../../test/support/session-file';
import { generateSessions, Writer } from './sessions';

/** Each is in the generated text, so typing it narrows every page. */
const QUERIES = ['handler', 'session', 'request', 'config', 'buffer', 'number', 'update', 'module', 'export', 'result'];

export const queryFor = (seed: number, round: number): string =>
  QUERIES[(seededChoices(seed).below(QUERIES.length) + round) % QUERIES.length];

export function addSessions(sandbox: Sandbox, seed: number, sessions: number, megabytes: number): string[] {
  const { agentDir, project: cwd } = sandbox;
  return generateSessions(sessionFolder(agentDir, cwd), { seed, sessions, bytes: megabytes * 1e6, cwd });
}

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Fills a sandbox with what the palette's other pages list. */
export class Furnisher {
  private readonly writer: Writer;

  constructor(
    private readonly sandbox: Sandbox,
    seed: number,
  ) {
    this.writer = new Writer(seed);
  }

  text(characters: number): string {
    return times(Math.ceil(characters / 1000), () => this.writer.text(1000, 0))
      .join('')
      .slice(0, characters);
  }

  models(count: number): void {
    const file = '~/.pi/agent/models.json';
    const config = JSON.parse(this.sandbox.read(file));
    config.providers.mock.models.push(...times(count, (index) => ({ id: this.name(index) })));
    this.sandbox.write(file, JSON.stringify(config));
  }

  drafts(sessionId: string, count: number): void {
    const savedAt = new Date().toISOString();
    const drafts = times(count, (index) => ({ id: String(index), text: this.prose(), savedAt }));
    this.sandbox.write(`~/.pi/command-palette/drafts/${sessionId}.json`, JSON.stringify({ version: 1, drafts }));
  }

  stash(count: number): void {
    const entry = (id: number) => [id, { id: String(id), name: this.name(id), text: this.prose(), createdAt: id }];
    const stashes = Object.fromEntries(times(count, entry));
    this.sandbox.write('~/.pi/agent/supi/prompt-stash.json', JSON.stringify({ stashes }));
  }

  skills(count: number): void {
    for (const name of times(count, (index) => this.name(index))) {
      const head = `---\nname: ${name}\ndescription: ${JSON.stringify(this.prose().slice(0, 200))}\n---\n`;
      this.sandbox.write(`~/.pi/agent/skills/${name}/SKILL.md`, head + this.prose());
    }
  }

  /** Returns the path of an extension that registers them. */
  commands(count: number): string {
    const names = JSON.stringify(times(count, (index) => this.name(index)));
    const source = `export default (pi) => ${names}.forEach((name) => pi.registerCommand(name, { handler() {} }));`;
    return this.sandbox.write('~/commands.mjs', source);
  }

  conversation(messages: number): { path: string; id: string } {
    return this.sandbox.writeSession({ messages: times(messages, () => this.prose()) });
  }

  /** Returns their paths. Each starts with "FIRST LINE". */
  sourceFiles(count: number): string[] {
    return times(count, (index) => this.sandbox.write(`src/${this.name(index)}.txt`, `FIRST LINE\n${this.text(8000)}`));
  }

  private prose(): string {
    return `${this.writer.pick(QUERIES)} ${this.writer.text(300, 0.9)}`;
  }

  private name(index: number): string {
    return `${this.writer.pick(QUERIES)}-${this.writer.pick(QUERIES)}-${index}`;
  }
}
