import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { listSessions, readTranscript, searchSessions } from '../../pi-bridge/src/history';
import * as fixtures from './history-fixtures';

const { CWD, say, signal, writeFolder, writeSession } = fixtures;

const search = async (folder: string, query: string) =>
  searchSessions(await listSessions([folder], { signal }), query, { signal });
const snippets = async (folder: string, query: string) => (await search(folder, query)).map((match) => match.snippet);

describe('session search', () => {
  const newFolder = fixtures.useThrowawayHome();

  it('finds the sessions whose text, as pi extracts it, holds every word', async () => {
    const word = fc
      .tuple(fc.constantFrom(...fixtures.PHRASES, 'role', 'οδόσ', 'nalpha'), fc.boolean())
      .map(([phrase, upper]) => (upper && !phrase.includes('ß') ? phrase.toUpperCase() : phrase));
    const words = fc.array(word, { minLength: 1, maxLength: 3 });
    const fold = (text: string) => text.toLowerCase().replaceAll('ς', 'σ');
    const property = fc.asyncProperty(fixtures.folderContent, words, async (contents, words) => {
      const [folder, query] = [newFolder(), words.join(' ')];
      writeFolder(folder, contents);
      const wanted = fold(query).split(/\s+/);
      const expected = (await (await fixtures.piSessionManager()).list(CWD, folder))
        .filter((session: any) => wanted.every((word) => fold(session.allMessagesText).includes(word)))
        .map((session: any) => session.path);
      const found = (await search(folder, query)).map((match) => match.session.path);
      assert.deepEqual(found, expected);
      fs.rmSync(folder, { recursive: true });
    });
    await fc.assert(property, { seed: 5, numRuns: 250 });
  });

  it('shows one line around the match', async () => {
    const folder = newFolder();
    writeSession(folder, 's', [
      say('user', 'red'),
      say('assistant', `${'a'.repeat(50)}\nRed\n\nfox ${'z'.repeat(99)}`),
    ]);
    assert.deepEqual(await snippets(folder, 'fox red'), [`…${'a'.repeat(29)} Red fox ${'z'.repeat(81)}…`]);
  });

  it('reads \\u escapes, the end of a 2 MB paste, and text behind a large image', async () => {
    const folder = newFolder();
    const content = [{ type: 'image', data: 'A'.repeat(9e6) }, ...say('user', 'caption').content];
    const file = writeSession(folder, 's', [say('user', `${'x '.repeat(1e6)}needle`), { role: 'user', content }]);
    fs.appendFileSync(file, '{"type":"message","message":{"role":"user","content":"CAF\\u00C9"}}\n');
    for (const query of ['needle', 'caption', 'café']) assert.equal((await search(folder, query)).length, 1, query);
  });

  it('passes over a deleted session, reports progress and stops when aborted', async () => {
    const folder = newFolder();
    const files = ['a', 'b', 'c'].map((id) => writeSession(folder, id, [say('user', 'hi')]));
    const sessions = await listSessions([folder], { signal });
    fs.rmSync(files[1]);
    const found = (await searchSessions(sessions, 'hi', { signal })).map((match) => match.session.id);
    assert.deepEqual(found, ['c', 'a']);
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await assert.rejects(searchSessions(sessions, 'hi', options), { name: 'AbortError' });
  });
});

describe('session transcript', () => {
  const newFolder = fixtures.useThrowawayHome();

  it('keeps the latest messages that fit, however far back they are', async () => {
    const messages = [say('user', 'one'), say('assistant', 'two'), say('toolResult', 'x'.repeat(3e6))];
    const file = writeSession(newFolder(), 's', [...messages, say('assistant', ''), say('user', 'three')]);
    const read = async (maxCharacters: number) => {
      const { messages, truncated } = await readTranscript(file, { signal, maxCharacters });
      return [messages.map(({ role, text }) => `${role}: ${text}`).join(', '), truncated];
    };
    assert.deepEqual(await read(11), ['user: one, assistant: two, user: three', false]);
    assert.deepEqual(await read(10), ['assistant: two, user: three', true]);
    assert.deepEqual(await read(2), ['user: th', true]);
  });
});

describe('a 200 MB session', () => {
  const newFolder = fixtures.useThrowawayHome();

  it('is listed, searched and previewed in flat memory, though half of it is one line', () => {
    const folder = newFolder();
    const file = writeSession(folder, 's', [say('user', 'first')]);
    const line = `${JSON.stringify({ type: 'message', message: say('assistant', 'word '.repeat(2000)) })}\n`;
    for (let n = 0; n < 100; n++) fs.appendFileSync(file, line.repeat(100));
    fs.appendFileSync(file, '{"type":"message","message":{"role":"user","content":"');
    for (let n = 0; n < 100; n++) fs.appendFileSync(file, 'y'.repeat(1e6));
    fs.appendFileSync(file, ` "}}\n${JSON.stringify({ type: 'message', message: say('user', 'last') })}\n`);
    const script = `const history = require(process.argv[1]), { signal } = new AbortController();
      const before = process.resourceUsage().maxRSS;
      history.listSessions([process.argv[2]], { signal }).then(async (sessions) => {
        const [{ snippet }] = await history.searchSessions(sessions, 'last', { signal });
        const { messages } = await history.readTranscript(sessions[0].path, { signal, maxCharacters: 1000 });
        const grownMb = (process.resourceUsage().maxRSS - before) / 1024;
        console.log(JSON.stringify([grownMb, sessions[0].messageCount, snippet, messages.at(-1).text]));
      });`;
    const args = ['--require', 'tsx/cjs', '-e', script, require.resolve('../../pi-bridge/src/history'), folder];
    const [grownMb, ...results] = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    assert.deepEqual(results, [10_003, 'last', 'last']);
    assert.ok(grownMb < 80, `memory grew by ${grownMb} MB`);
  });
});
