import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeFile } from './home';

type Message = { role: 'user' | 'assistant'; text: string };

export interface SessionOptions {
  cwd?: string;
  name?: string;
  /** Plain strings alternate between user and assistant. */
  messages: (string | Message)[];
  modified?: Date | number;
}

function toPiMessage({ role, text }: Message, timestamp: number) {
  const message = { role, content: [{ type: 'text', text }], timestamp };
  if (role === 'user') return message;
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const usage = { input: 100, output: 10, cacheRead: 0, cacheWrite: 0, totalTokens: 110, cost };
  return { ...message, api: 'openai-completions', provider: 'mock', model: 'm1', usage, stopReason: 'stop' };
}

export const sessionFolder = (agentDir: string, cwd: string) =>
  path.join(agentDir, 'sessions', `--${cwd.slice(1).replace(/[/\\:]/g, '-')}--`);

export function writeSessionFile(agentDir: string, cwd: string, { name, messages, modified }: SessionOptions) {
  const id = randomUUID();
  const time = new Date(modified ?? Date.now());
  const timestamp = time.toISOString();
  const bodies = [
    ...messages
      .map((m, i): Message => (typeof m === 'string' ? { role: i % 2 ? 'assistant' : 'user', text: m } : m))
      .map((message) => ({ type: 'message', message: toPiMessage(message, time.getTime()) })),
    ...(name === undefined ? [] : [{ type: 'session_info', name }]),
  ];
  const entryId = (index: number) => (index < 0 ? null : index.toString(16).padStart(8, '0'));
  const entries = bodies.map((body, i) => ({ ...body, id: entryId(i), parentId: entryId(i - 1), timestamp }));
  const lines = [{ type: 'session', version: 3, id, timestamp, cwd }, ...entries].map((line) => JSON.stringify(line));
  const file = path.join(sessionFolder(agentDir, cwd), `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`);
  writeFile(file, lines.join('\n') + '\n');
  fs.utimesSync(file, time, time);
  return { path: file, id };
}
