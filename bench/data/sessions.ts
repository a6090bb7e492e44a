import fs from 'node:fs';
import path from 'node:path';
import { seededRandom } from '../../test/support/random';

export interface SessionDataOptions {
  seed: number;
  sessions: number;
  bytes: number;
  cwd: string;
}

/** Said in about one session in fifty, so that a search for it has to read nearly everything. */
export const RARE_WORD = 'quokka';

const WORDS = (
  'the a of to in is that it for with this we not on be as if then test file function value error return const ' +
  'import export session request handler parse buffer index config build type string number check change update ' +
  'should because first before after line path result async await class module größe naïve ошибка 日本語 → ✓'
).split(' ');
const PUNCTUATION = [' ', ' ', ' ', ' ', ' ', ' ', ' ', ' ', ', ', '. ', '\n', '\n  ', '("', '");\n', ': {', '} '];

export class Writer {
  readonly random: () => number;
  private readonly corpus: string;

  constructor(seed: number) {
    this.random = seededRandom(seed);
    // As in real transcripts, most text is ASCII: the last six words are rare.
    const word = (): string => this.pick(this.random() < 0.005 ? WORDS : WORDS.slice(0, -6));
    this.corpus = Array.from({ length: 200_000 }, () => word() + this.pick(PUNCTUATION)).join('');
  }

  pick(items: string[]): string {
    return items[Math.floor(this.random() * items.length)] ?? '';
  }

  hex(length: number): string {
    return Array.from({ length }, () => Math.floor(this.random() * 16).toString(16)).join('');
  }

  logNormal(median: number, spread: number): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.random())) * Math.cos(2 * Math.PI * this.random());
    return median * Math.exp(spread * normal);
  }

  text(median: number, spread: number): string {
    const length = Math.min(Math.ceil(this.logNormal(median, spread)), 150_000);
    const start = Math.floor(this.random() * (this.corpus.length - length));
    return this.corpus.slice(start, start + length);
  }

  user(timestamp: number, extra: string): object {
    const content: object[] = [{ type: 'text', text: this.text(120, 1.2) + extra }];
    if (this.random() < 0.001) {
      content.push({ type: 'image', data: this.hex(64).repeat(this.logNormal(10_000, 0.6)), mimeType: 'image/png' });
    }
    return { role: 'user', content, timestamp };
  }

  assistant(timestamp: number, callId: string | undefined): object {
    const content: object[] = [];
    if (this.random() < 0.25) content.push({ type: 'thinking', thinking: this.text(250, 1.1) });
    if (!callId || this.random() < 0.5) content.push({ type: 'text', text: this.text(callId ? 100 : 600, 0.9) });
    if (callId)
      content.push({ type: 'toolCall', id: callId, name: 'bash', arguments: { command: this.text(120, 1.4) } });
    const cost = { input: 0.000012, output: this.random() / 100, cacheRead: 0.0153, cacheWrite: 0, total: 0.021 };
    const usage = { input: 4, output: 310, cacheRead: 51_000, cacheWrite: 0, totalTokens: 51_314, cost };
    const model = { api: 'anthropic-messages', provider: 'anthropic', model: 'claude-sonnet-4-5' };
    const stopReason = callId ? 'toolUse' : 'stop';
    return { role: 'assistant', content, ...model, usage, stopReason, timestamp, responseId: `msg_${this.hex(16)}` };
  }

  toolResult(timestamp: number, toolCallId: string): object {
    const content = [{ type: 'text', text: this.text(400, 1.6) }];
    return { role: 'toolResult', toolCallId, toolName: 'bash', content, isError: false, timestamp };
  }
}

function sessionText(writer: Writer, header: object, start: number, bytes: number): string {
  const lines = [JSON.stringify(header)];
  let [size, time] = [0, start];
  let parentId: string | null = null;
  const add = (type: string, fields: object): void => {
    const id = writer.hex(8);
    const line = JSON.stringify({ type, id, parentId, timestamp: new Date(time).toISOString(), ...fields });
    lines.push(line);
    size += line.length;
    time += Math.ceil(writer.random() * 9000);
    parentId = id;
  };
  add('model_change', { provider: 'anthropic', modelId: 'claude-sonnet-4-5' });
  add('thinking_level_change', { thinkingLevel: 'medium' });
  while (size < bytes) {
    add('message', { message: writer.user(time, writer.random() < 0.0015 ? ` ${RARE_WORD}` : '') });
    while (size < bytes && writer.random() < 0.86) {
      const callId = `toolu_${writer.hex(20)}`;
      add('message', { message: writer.assistant(time, callId) });
      add('message', { message: writer.toolResult(time, callId) });
    }
    add('message', { message: writer.assistant(time, undefined) });
    if (writer.random() < 0.02) add('session_info', { name: writer.text(25, 0.3) });
  }
  return `${lines.join('\n')}\n`;
}

/** Fills a folder with sessions shaped like real ones, and returns their paths, oldest first. */
export function generateSessions(folder: string, { seed, sessions, bytes, cwd }: SessionDataOptions): string[] {
  const writer = new Writer(seed);
  const weights = Array.from({ length: sessions }, () => writer.logNormal(1, 1));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  fs.mkdirSync(folder, { recursive: true });
  return weights.map((weight, index) => {
    const start = Date.UTC(2025, 0, 1) + index * 1_800_000;
    const [id, timestamp] = [writer.hex(32), new Date(start).toISOString()];
    const file = path.join(folder, `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`);
    const header = { type: 'session', version: 3, id, timestamp, cwd };
    fs.writeFileSync(file, sessionText(writer, header, start, (bytes * weight) / total));
    return file;
  });
}
