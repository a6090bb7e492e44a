import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client, draftTexts, forEachLine, LINES, type Linked, Sandbox, startLinked } from '../support';
import { STASH, stashTexts, SWITCHES, typeIn, writeDrafts, writeStash } from './drafts-fixtures';

const NOBODY = 65534;
/**
 * Folder permissions do not bind root, so a pi that runs as root becomes another user on Ctrl+Q. And with its
 * signal handled, a file size limit acts as a full disk does: a short write, then an error.
 */
const ORDINARY_USER = `export default (pi) => {
  process.on('SIGXFSZ', () => {});
  pi.registerShortcut('ctrl+q', { handler(ctx) {
    if (process.getuid() === 0) process.seteuid(${NOBODY});
    ctx.ui.notify('Not root');
  } });
};`;

const WRITES = [
  (client: Client) => client.run('saveDraft'),
  (client: Client) => client.run('stashPrompt', { name: '' }),
  (client: Client) => client.pick('settings', 'Coloured footer'),
];

/** Returns the files, in the order of WRITES. */
function fillStores(sandbox: Sandbox, sessionId: string, text: string): string[] {
  return [
    writeDrafts(sandbox, sessionId, ['short', text]),
    writeStash(sandbox, { Kept: text }),
    sandbox.write(SWITCHES, JSON.stringify({ note: text })),
  ];
}

forEachLine('a write that fails', (line) => {
  let t: Linked;
  before(async () => {
    t = await startLinked(line, { files: { 'user.js': ORDINARY_USER }, extensions: ['user.js'] });
    await typeIn(t, 'typed');
  });
  after(() => t.sandbox.dispose());

  async function assertNothingChanges(cause: RegExp, breakWrites: (files: string[]) => unknown) {
    const files = fillStores(t.sandbox, t.client.state.sessionId, 'x'.repeat(20_000));
    const state = () => files.map((file) => [fs.readFileSync(file, 'utf8'), fs.readdirSync(path.dirname(file))]);
    const before = state();
    await breakWrites(files);
    for (const write of WRITES) await assert.rejects(write(t.client), cause);
    await assert.rejects(t.client.run('restoreDraft'), cause);
    await assert.rejects(t.client.pick('stash', 'Kept'), cause);
    await assert.rejects(t.client.pick('stash', 'Kept', 'move'), cause);
    assert.deepEqual(state(), before);
    assert.ok((await t.client.page('settings')).labels.includes('Coloured footer: off'));
    assert.equal(t.pi.editorText(), 'typed');
  }

  it('for lack of room changes nothing, and says so', async () => {
    const limit = (bytes: string) => execFileSync('prlimit', [`--pid=${t.pi.pid}`, `--fsize=${bytes}:`]);
    await assertNothingChanges(/Cannot write ~\/\.pi\/.*EFBIG/, () => limit('10000'));
    limit('unlimited');
  });

  it('in a read-only folder changes nothing, and says so', () =>
    assertNothingChanges(/Cannot write ~\/\.pi\/.*EACCES/, async (files) => {
      if (process.getuid!() === 0) execFileSync('chown', ['-RP', String(NOBODY), t.sandbox.root]);
      t.pi.keys('C-q');
      await t.pi.waitFor('Not root');
      for (const folder of files.map((file) => path.dirname(file))) {
        fs.chmodSync(folder, 0o500);
        t.sandbox.onDispose(() => fs.chmodSync(folder, 0o700));
      }
    }));
});

describe('pis that share their stores', () => {
  let sandbox: Sandbox;
  let sessionId: string;
  const join = async (index: number) => {
    const pi = await sandbox.startPi({ line: LINES[index % LINES.length], args: ['--session', sessionId] });
    return { pi, client: await Client.connect(sandbox, pi) };
  };
  beforeEach(async () => {
    sandbox = await Sandbox.create();
    sessionId = sandbox.writeSession({ messages: ['Hi', 'Hello'] }).id;
  });
  afterEach(() => sandbox.dispose());

  it('lose nothing when they write at once, or when they quit', async () => {
    const pis = await Promise.all([join(0), join(1)]);
    const rounds = [...Array(12).keys()];
    const work = pis.map(async ({ pi, client }, index) => {
      for (const round of rounds) {
        await typeIn({ pi }, `text ${index}-${round}`);
        await WRITES[round % 2](client);
      }
      // Moves in opposite directions take the same two locks.
      const moves = rounds.filter((round) => round % 2 === index);
      await Promise.all([
        ...moves.map((round) => client.pick(index ? 'stash' : 'drafts', `text ${index}-${round}`, 'move')),
        client.pick('settings', index ? 'Coloured footer' : 'Headless git'),
      ]);
    });
    await Promise.all(work);
    await Promise.all(pis.map(({ pi }) => pi.quit()));
    const textsOf = (index: number) => rounds.map((round) => `text ${index}-${round}`).sort();
    assert.deepEqual([stashTexts(sandbox).sort(), draftTexts(sandbox).sort()], [textsOf(0), textsOf(1)]);
    assert.deepEqual(JSON.parse(sandbox.read(SWITCHES)), { footer: true, headlessGit: false });
  });

  it('find every file whole after one was killed while writing it', async () => {
    const [survivor, ...doomed] = await Promise.all([0, 1, 2, 3].map(join));
    const long = 'long '.repeat(400_000);
    const files = fillStores(sandbox, sessionId, long);
    for (const [index, { pi, client }] of doomed.entries()) {
      await typeIn({ pi }, 'typed');
      const watcher = fs.watch(path.dirname(files[index]), (_event, name) => {
        if (!/\.json\.\d+$/.test(name ?? '')) return;
        watcher.close();
        process.kill(pi.pid, 'SIGKILL');
      });
      await WRITES[index](client).catch(() => undefined);
      await pi.exited();
    }
    // The first lock that the killed ones left is waited out. The others are aged, to save time.
    for (const lock of files.slice(1).map((file) => `${file}.lock`)) if (fs.existsSync(lock)) fs.utimesSync(lock, 0, 0);
    for (const [index, write] of WRITES.entries()) {
      await typeIn(survivor, `after ${index}`);
      await write(survivor.client);
    }
    const others = (texts: string[]) => texts.filter((text) => text !== 'typed').map((text) => text === long || text);
    assert.deepEqual(others(draftTexts(sandbox)), ['after 0', 'short', true]);
    assert.deepEqual(others(stashTexts(sandbox)), ['after 1', true]);
    assert.ok(JSON.parse(sandbox.read(SWITCHES)).note === long);
    assert.equal(fs.statSync(sandbox.path(STASH)).mode & 0o777, 0o600);
  });
});
