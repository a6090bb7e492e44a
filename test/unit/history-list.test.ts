import * as fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listSessions, readSessionHeader, type SessionSummary } from '../../pi-bridge/src/history';
import * as fixtures from './history-fixtures';

const { CWD, header, say, signal, untilCacheable, writeFolder, writeSession } = fixtures;

const list = (...folders: string[]) => listSessions(folders, { signal });
const cacheDir = () => path.join(os.homedir(), '.pi/palette/cache/sessions');
const cacheFiles = () => fs.readdirSync(cacheDir()).map((name) => path.join(cacheDir(), name));
const cacheText = () => cacheFiles().reduce((text, file) => text + fs.readFileSync(file, 'utf8'), '');

function toSummary({ path, id, cwd, name, firstMessage, messageCount, modified }: any): SessionSummary {
  const shown = firstMessage === '(no messages)' ? '' : firstMessage.slice(0, 200).replace(/[\ud800-\udbff]$/, '');
  return { path, id, cwd, ...(name && { name }), firstMessage: shown, messageCount, modified: modified.getTime() };
}

async function assertSameAsPi(folder: string) {
  const expected = await (await fixtures.piSessionManager()).list(CWD, folder);
  assert.deepEqual(await list(folder), expected.map(toSummary));
}

describe('session list', () => {
  const newFolder = fixtures.useThrowawayHome();

  it("equals pi's list", async () => {
    const property = fc.asyncProperty(fixtures.folderContent, async (contents) => {
      const folder = newFolder();
      writeFolder(folder, contents);
      await assertSameAsPi(folder);
      fs.rmSync(folder, { recursive: true });
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("equals pi's list from the cache, and after files are rewritten in place", async () => {
    const property = fc.asyncProperty(fixtures.folderContent, fixtures.folderContent, async (before, after) => {
      const folder = newFolder();
      for (const contents of [before, after]) {
        writeFolder(folder, contents);
        await untilCacheable();
        await assertSameAsPi(folder);
        await assertSameAsPi(folder);
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 20 });
  });

  it("equals pi's list for lines longer than the read buffer, wherever the cuts fall", async () => {
    const unit = fc.constantFrom('x', '\\', '"', '\\"', '\u0001', 'é😀', '"}}\n');
    const property = fc.asyncProperty(unit, fc.nat(7), fc.integer({ min: 2e5, max: 9e5 }), async (unit, pad, count) => {
      const folder = newFolder();
      const long = 'p'.repeat(pad) + unit.repeat(count);
      writeSession(folder, 's', [say('user', long), say('toolResult', long), say('assistant', long, 12_000)]);
      await assertSameAsPi(folder);
      fs.rmSync(folder, { recursive: true });
    });
    await fc.assert(property, { seed: 3, numRuns: 20 });
  });

  it("orders several folders as pi's list of all folders does", async () => {
    const folders = ['a', 'b'].map((name) => path.join(os.homedir(), '.pi/agent/sessions', name));
    for (const [index, folder] of folders.entries()) {
      fs.mkdirSync(folder, { recursive: true });
      for (const n of [1, 2, 3, 4]) {
        fs.utimesSync(writeSession(folder, `s${n}${index}`, [say('user', 'hi', 1 + (n % 2))]), 1, 9 - n);
      }
    }
    const expected = await (await fixtures.piSessionManager()).listAll();
    assert.equal(expected.length, 8);
    assert.deepEqual(await list(...folders, '/no/such/folder', folders[0]), expected.map(toSummary));
  });

  it('notices a rewrite that keeps the size and the modification time', async () => {
    const folder = newFolder();
    for (const text of ['one', 'two']) {
      fs.utimesSync(writeSession(folder, 's', [say('user', text)]), 1, 1);
      await untilCacheable();
      assert.equal((await list(folder))[0].firstMessage, text);
    }
  });

  it('reports the newest session first, and stops when aborted', async () => {
    const folder = newFolder();
    for (let n = 10; n < 60; n++) writeSession(folder, `s${n}`, [say('user', 'hi')]);
    const [controller, reports] = [new AbortController(), [] as string[][]];
    const onProgress = (partial: SessionSummary[]) => {
      reports.push(partial.map(({ id }) => id));
      controller.abort();
    };
    await assert.rejects(listSessions([folder], { signal: controller.signal, onProgress }), { name: 'AbortError' });
    assert.deepEqual(reports, [['s59']]);
    await assertSameAsPi(folder);
  });

  describe('cache', () => {
    let folder: string;
    beforeEach(async () => {
      folder = newFolder();
      writeSession(folder, 'a', [say('user', `kept ${'.'.repeat(200)} secret`), say('assistant', 'secret')]);
      writeSession(folder, 'b', [say('user', 'doomed')]);
      await untilCacheable();
      await list(folder);
    });

    it("is the owner's alone and holds only the rows", () => {
      const modes = [cacheDir(), ...cacheFiles()].map((file) => fs.statSync(file).mode & 0o777);
      assert.deepEqual(modes, [0o700, 0o600]);
      assert.match(cacheText(), /kept/);
      assert.doesNotMatch(cacheText(), /secret/);
    });

    it('gives every row in the first report', async () => {
      const sizes: number[] = [];
      await listSessions([folder], { signal, onProgress: (partial) => sizes.push(partial.length) });
      assert.deepEqual(sizes, [2]);
    });

    it('forgets deleted sessions and deleted folders', async () => {
      assert.match(cacheText(), /doomed/);
      fs.rmSync(path.join(folder, 'b.jsonl'));
      await list(folder);
      assert.doesNotMatch(cacheText(), /doomed/);
      await list(newFolder());
      assert.match(cacheText(), /kept/);
      fs.rmSync(folder, { recursive: true });
      await list(newFolder());
      assert.deepEqual(cacheFiles(), []);
    });

    it('may be damaged anywhere', async () => {
      const [file] = cacheFiles();
      const whole = fs.readFileSync(file);
      const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), async (at, byte, cut) => {
        fs.writeFileSync(file, cut ? whole.subarray(0, at) : Buffer.from(whole).fill(byte, at, at + 1));
        await assertSameAsPi(folder);
      });
      await fc.assert(property, { seed: 4, numRuns: 60 });
    });

    it('may be deleted, written by several lists at once, or impossible to write', async () => {
      fs.rmSync(cacheDir(), { recursive: true });
      await Promise.all([1, 2, 3].map(() => assertSameAsPi(folder)));
      assert.equal(cacheFiles().length, 1);
      fs.rmSync(cacheDir(), { recursive: true });
      fs.writeFileSync(cacheDir(), '');
      await assertSameAsPi(folder);
    });
  });

  describe('header', () => {
    it('is the first entry, if that is a session with an id', async () => {
      const file = path.join(newFolder(), 's.jsonl');
      const read = (content: string) => (fs.writeFileSync(file, content), readSessionHeader(file));
      assert.deepEqual(await read(`\r\njunk\r\n${header('x')}`), { id: 'x', cwd: CWD });
      for (const content of ['', 'notes', '{"type":"session"}', `{}\n${header('x')}`, '\n'.repeat(2e6) + header('x')]) {
        assert.equal(await read(content), undefined);
      }
    });

    it('throws for a file that cannot be read', async () => {
      await assert.rejects(readSessionHeader(path.join(newFolder(), 'gone.jsonl')), { code: 'ENOENT' });
      await assert.rejects(readSessionHeader(newFolder()), { code: 'EISDIR' });
    });
  });
});
