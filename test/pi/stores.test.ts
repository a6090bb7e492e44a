import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BRIDGE, Client, draftTexts, forEachLine, LINES, type Linked, records, Sandbox, until } from '../support';
import { shellQuote } from '../support/home';
import { inTerminal } from '../support/terminal';
import { GLOBAL, readConfig, writeConfig } from './capabilities-fixtures';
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
  (client: Client) => client.answer('mine', 'global').pick('profiles', 'Save as'),
];

const attach = (client: Client, text: string) =>
  client.run('attach', { attachments: [{ name: 'log', parts: [{ text }] }] });

/** Returns the files, in the order of WRITES. */
function fillStores(sandbox: Sandbox, sessionId: string, text: string): string[] {
  return [
    writeDrafts(sandbox, sessionId, ['short', text]),
    writeStash(sandbox, { Kept: text }),
    sandbox.write(SWITCHES, JSON.stringify({ note: text })),
    writeConfig(sandbox, GLOBAL, { profiles: { kept: {} } }, { note: text }),
  ];
}

forEachLine('a write that fails', (line) => {
  let t: Linked;
  before(async () => {
    const sandbox = await Sandbox.create({ line, files: { 'user.js': ORDINARY_USER } });
    // In blocks of 512 or 1,024 bytes, depending on the shell.
    const pi = await inTerminal(sandbox, `ulimit -f 1000; exec pi -e ${shellQuote(BRIDGE)} -e ./user.js`).ready();
    t = { sandbox, pi, client: await Client.connect(sandbox, pi) };
    await typeIn(t, 'typed');
  });
  after(() => t.sandbox.dispose());

  async function assertNothingChanges(cause: RegExp, text: string, breakWrites?: (files: string[]) => unknown) {
    const attached = t.sandbox.write('~/.pi/palette/attachments/earlier.json', '{}');
    const recent = t.sandbox.write('~/.pi/palette/recent-commands.json', JSON.stringify({ names: [text] }));
    const files = [...fillStores(t.sandbox, t.client.state.sessionId, text), attached, recent];
    const state = () => files.map((file) => [fs.readFileSync(file, 'utf8'), fs.readdirSync(path.dirname(file))]);
    fs.mkdirSync(t.sandbox.path('~/.pi/palette/removed'), { recursive: true });
    const before = state();
    await breakWrites?.(files);
    for (const write of WRITES) await assert.rejects(write(t.client), cause);
    await assert.rejects(t.client.run('restoreDraft'), cause);
    await assert.rejects(t.client.pick('stash', 'Kept'), cause);
    await assert.rejects(t.client.pick('stash', 'Kept', 'move'), cause);
    await assert.rejects(attach(t.client, text), cause);
    // Only the order of the recent commands is lost, which is not worth a failure.
    assert.match((await t.client.run('run', { command: '/inject-status' })).message!, /Inject socket/);
    assert.deepEqual(state(), before);
    assert.ok((await t.client.page('settings')).labels.includes('Coloured footer: off'));
    assert.equal(t.pi.editorText(), 'typed');
  }

  it('for lack of room changes nothing, and says so', () =>
    assertNothingChanges(/Cannot write ~\/\.pi\/.*EFBIG/, 'x'.repeat(1_100_000)));

  it('in a read-only folder changes nothing, and says so', () =>
    assertNothingChanges(/Cannot write ~\/\.pi\/.*EACCES/, 'x', async (files) => {
      if (process.getuid!() === 0) execFileSync('chown', ['-RP', String(NOBODY), t.sandbox.root]);
      t.pi.keys('C-q');
      await t.pi.waitFor('Not root');
      for (const folder of files.map((file) => path.dirname(file))) {
        fs.chmodSync(folder, 0o500);
        t.sandbox.onDispose(() => fs.chmodSync(folder, 0o700));
      }
    }));

  it("of pi's record is reported, and made up for once it can be", async () => {
    const { sandbox, pi, client } = t;
    const folder = sandbox.path('~/.pi/palette/instances');
    fs.chmodSync(folder, 0o500);
    await client.run('run', { command: '/name Renamed' });
    await pi.waitFor(/may not find this pi[^]*EACCES/).finally(() => fs.chmodSync(folder, 0o700));
    assert.equal(records(sandbox)[0].sessionName, undefined);
    await client.run('send', { text: 'Any change will do' });
    await until(() => records(sandbox)[0].sessionName === 'Renamed');
  });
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
    const [survivor, ...doomed] = await Promise.all([0, 1, 2, 3, 4, 5].map(join));
    const long = 'long '.repeat(400_000);
    const files = fillStores(sandbox, sessionId, long);
    await attach(survivor.client, 'Attached earlier');
    const marker = await until(() => survivor.pi.editorText());
    survivor.pi.keys('C-c');
    const folders = [...files.map((file) => path.dirname(file)), sandbox.path('~/.pi/palette/attachments')];
    const writes = [...WRITES, (client: Client) => attach(client, long)];
    for (const [index, { pi, client }] of doomed.entries()) {
      await typeIn({ pi }, 'typed');
      const watcher = fs.watch(folders[index], (_event, name) => {
        if (!/\.json\.\d+$/.test(name ?? '')) return;
        watcher.close();
        process.kill(pi.pid, 'SIGKILL');
      });
      await writes[index](client).catch(() => undefined);
      await pi.exited();
    }
    // The first lock that the killed ones left is waited out. The others are aged, to save time.
    for (const lock of files.slice(1).map((file) => `${file}.lock`)) if (fs.existsSync(lock)) fs.utimesSync(lock, 0, 0);
    // The killed one may have saved its profile, whose replacement is then confirmed.
    survivor.client.otherwise = 'yes';
    for (const [index, write] of WRITES.entries()) {
      if (index < 2) await typeIn(survivor, `after ${index}`);
      await write(survivor.client);
    }
    const others = (texts: string[]) => texts.filter((text) => text !== 'typed').map((text) => text === long || text);
    assert.deepEqual(others(draftTexts(sandbox)), ['after 0', 'short', true]);
    assert.deepEqual(others(stashTexts(sandbox)), ['after 1', true]);
    assert.ok(JSON.parse(sandbox.read(SWITCHES)).note === long);
    const { note, sessionCapabilities } = readConfig(sandbox, GLOBAL);
    assert.deepEqual([note === long, Object.keys(sessionCapabilities.profiles)], [true, ['mine', 'kept']]);
    survivor.pi.submit(marker);
    assert.match((await sandbox.model.waitForRequest()).raw, /Attached earlier/);
    assert.equal(fs.statSync(sandbox.path(STASH)).mode & 0o777, 0o600);
  });
});
