import * as fc from 'fast-check';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

export const CWD = '/project';
export const signal = new AbortController().signal;

/** Gives each test of the suite its own HOME, and returns a maker of empty session folders inside it. */
export function useThrowawayHome(): () => string {
  const realHome = os.homedir();
  let home: string;
  beforeEach(() => {
    home = process.env.HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'history-'));
  });
  afterEach(() => {
    process.env.HOME = realHome;
    fs.rmSync(home, { recursive: true });
  });
  return () => fs.mkdtempSync(path.join(home, 'sessions-'));
}

export async function piSessionManager() {
  const file = '../../node_modules/@earendil-works/pi-coding-agent/dist/core/session-manager.js';
  return (await import(pathToFileURL(path.join(__dirname, file)).href)).SessionManager;
}

/** The cache leaves out a file that changed within the last clock tick. */
export const untilCacheable = () => new Promise((resolve) => setTimeout(resolve, 30));

const iso = (time: number) => new Date(time).toISOString();
export const header = (id: string, version = 3) =>
  JSON.stringify({ type: 'session', version: version > 1 ? version : undefined, id, timestamp: iso(5000), cwd: CWD });

export const say = (role: string, text: string, timestamp = 9000) => ({
  role,
  content: [{ type: 'text', text }],
  timestamp,
});

export function writeSession(folder: string, id: string, messages: object[]): string {
  const entry = (message: object, i: number) =>
    JSON.stringify({ type: 'message', id: `e${i}`, parentId: i ? `e${i - 1}` : null, timestamp: iso(7000), message });
  const file = path.join(folder, `${id}.jsonl`);
  fs.writeFileSync(file, [header(id), ...messages.map(entry), ''].join('\n'));
  return file;
}

export const PHRASES = [
  ...['alpha', 'Beta', 'ОШИБКА', 'οδός', 'Größe', '日本語', '😀', 'a.b*', 'C:\\new', '"quoted"', 'text', '\u001b[0m'],
  '{"type":"session_info","name":"fake"}',
  '\n{"type":"message","id":"e1","parentId":"e0","message":{"role":"user"}}\n',
  ',"timestamp":99999999}}',
];
const text = fc.array(fc.constantFrom(...PHRASES, ' ', '\n', '\\'), { maxLength: 8 }).map((parts) => parts.join(''));
const time = fc.integer({ min: 0, max: 12 }).map((seconds) => seconds * 1000);
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });

const block = fc.oneof(
  { weight: 3, arbitrary: text.map((text) => ({ type: 'text', text })) },
  text.map((thinking) => ({ type: 'thinking', thinking })),
  text.map((text) => ({ type: 'toolCall', arguments: { type: 'text', text, nested: { a: 1, timestamp: 88888 } } })),
);
const message = fc
  .tuple(
    fc.constantFrom('user', 'user', 'assistant', 'assistant', 'toolResult', 'system', 'hookMessage'),
    fc.oneof(text, fc.array(block, { maxLength: 3 })),
    fc.option(time, { nil: undefined }),
    fc.constantFrom({}, {}, { durationMs: 5, responseId: 'r' }, { details: { a: 1, timestamp: 77777 } }),
    sometimes(sometimes(text)),
  )
  .map(([role, content, timestamp, extra, errorMessage]) => ({
    type: 'message',
    message: { role, content, timestamp, ...extra, errorMessage },
  }));
const body = fc.oneof(
  { weight: 8, arbitrary: message },
  sometimes(text).map((name) => ({ type: 'session_info', name })),
  message.map((data) => ({ type: 'custom', data })),
);

/** A crash cuts a line short. pi 1.11 ends that line when it loads the file; pi 0.73 writes on right behind it. */
const tear = fc.record({ keep: fc.nat(), atBraces: fc.boolean(), glued: fc.boolean() });
const step = fc.record({
  body,
  time,
  tear: fc.oneof({ weight: 7, arbitrary: fc.constant(undefined) }, tear),
  branch: fc.oneof({ weight: 7, arbitrary: fc.constant(undefined) }, fc.nat()),
  junk: fc.oneof({ weight: 20, arbitrary: fc.constant(undefined) }, fc.constantFrom('', '  ', 'null', '7', '{oops')),
});

const session = fc
  .record({
    version: fc.constantFrom(1, 2, 3, 3, 3),
    migrated: fc.nat(4).map((n) => n === 4),
    newline: fc.constantFrom('\n', '\n', '\r\n'),
    start: fc.constantFrom('', '', '', '', '', '', '\n', 'junk\n', '\ufeff', '{"type":"other"}\n'),
    steps: fc.array(step, { maxLength: 25, size: 'max' }),
    finalNewline: fc.boolean(),
  })
  .map(({ version, migrated, newline, start, steps, finalNewline }) => {
    let content = start + header('id', version) + newline;
    const ids: string[] = [];
    for (const [index, { body, time, tear, branch, junk }] of steps.entries()) {
      const { type, ...fields } = body;
      const parentId = (branch === undefined ? ids.at(-1) : ids[branch % ids.length]) ?? null;
      const links = version > 1 ? { id: `e${index}`, parentId } : {};
      const line = JSON.stringify({ type, ...(migrated ? {} : links), timestamp: iso(time), ...fields, ...links });
      if (tear) {
        const cut = tear.atBraces ? line.lastIndexOf('}}', line.length - 4) + 2 : tear.keep % line.length;
        content += line.slice(0, cut) + (tear.glued ? '' : newline);
      } else {
        content += line + newline + (junk === undefined ? '' : junk + newline);
        ids.push(`e${index}`);
      }
    }
    return finalNewline ? content : content.trimEnd();
  });

const notSession = fc.constantFrom('', 'notes', '[]\n', `${header('id')}\n{"type":"message","message":null}\n`);
export const fileContent = fc.oneof({ weight: 9, arbitrary: session }, notSession);
export const folderContent = fc.array(fileContent, { minLength: 1, maxLength: 6 });

export function writeFolder(folder: string, contents: string[]): void {
  contents.forEach((content, i) => fs.writeFileSync(path.join(folder, `${i % 2 ? 'B' : 'a'}_${i}.jsonl`), content));
}
