import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { type Editor, eventually, type Pi, recordOf, records, Sandbox, startEditor } from '../support';

const KEYS = [{ key: 'alt+1', command: 'piPalette.send', args: { text: 'ping' } }];

/** Those of the editor that this test run started. The web build has no command to restart one. */
function extensionHosts(): number[] {
  const table = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const rows = table.split('\n').map((line) => line.trim().split(/\s+/));
  const parents = new Map(rows.map(([pid, parent]) => [Number(pid), Number(parent)]));
  const isOurs = (pid?: number): boolean => Boolean(pid) && (pid === process.pid || isOurs(parents.get(pid!)));
  const hosts = rows.filter((words) => words.includes('--type=extensionHost'));
  return hosts.map(([pid]) => Number(pid)).filter(isOurs);
}

describe('which pi', () => {
  let sandbox: Sandbox, editor: Editor;
  let running: Pi[] = [];

  /** Each pi runs a different model, which shows in the status bar and in its requests. */
  async function start(cwd: string, model: string, options: Parameters<Sandbox['startPi']>[0] = {}) {
    const pi = await sandbox.startPi({ ...options, cwd, args: ['--model', `mock/${model}`, ...(options.args ?? [])] });
    running.push(pi);
    await recordOf(sandbox, pi);
    return pi;
  }
  const reached = (...models: string[]) =>
    eventually(() =>
      assert.deepEqual(
        sandbox.model.requests.map(({ body }) => body.model),
        models,
      ),
    );
  const asked = (title: RegExp, window = editor) =>
    eventually(async () => assert.match(await window.quickPick.title(), title));

  before(async () => {
    const folders = [{ path: 'api' }, { path: 'web-link' }];
    const files = {
      'api/a.txt': '',
      'web/w.txt': '',
      'web/src/s.txt': '',
      'both.code-workspace': JSON.stringify({ folders }),
    };
    sandbox = await Sandbox.create({ files });
    fs.symlinkSync(sandbox.path('web'), sandbox.path('web-link'));
    fs.symlinkSync(sandbox.path('api'), sandbox.path('api-link'));
    editor = await startEditor({ sandbox, workspace: 'both.code-workspace', keybindings: KEYS });
    await editor.waitForStatus('not running');
  });
  afterEach(async () => {
    for (const pi of running) await pi.stop();
    running = [];
    sandbox.model.reset();
  });
  after(() => sandbox.dispose());

  it("follows the active file's root, through symbolic links on either side, and into a subfolder", async () => {
    await start('api-link', 'm2');
    await start('web/src', 'm3', { line: 'old' });
    await editor.openFile('w.txt');
    await editor.waitForStatus('m3');
    await editor.press('Alt+1');
    await asked(/No pi runs in web/);
    await editor.quickPick.pick('~/project/web/src');
    await reached('m3');
    await editor.openFile('a.txt');
    await editor.waitForStatus('m2');
    await editor.press('Alt+1');
    await reached('m3', 'm2');
  });

  it('takes a pi in the shared parent, asks about one in the home folder, and again if that switches session meanwhile', async () => {
    const parent = await start('.', 'm3');
    await editor.waitForStatus('m3');
    await parent.stop();
    const pi = await start('~/', 'm2');
    await editor.waitForStatus('choose a pi');
    await editor.press('Alt+1');
    await asked(/No pi runs in api/);
    await reached();
    pi.submit('/new');
    await pi.waitFor('New session started');
    await editor.quickPick.pick('~');
    await editor.waitForToast('switched to another session');
    await editor.press('Alt+1');
    await editor.quickPick.pick('~');
    await reached('m2');
  });

  it('logs neither the token nor a prompt', async () => {
    const pi = await start('api', 'm2');
    const { token, proof } = await recordOf(sandbox, pi);
    await editor.openFile('a.txt');
    await editor.waitForStatus('m2');
    await editor.press('Alt+1');
    await reached('m2');
    const log = () =>
      execFileSync('find', [sandbox.root, '-name', 'Pi Palette.log', '-exec', 'cat', '{}', '+']).toString();
    await eventually(() => assert.match(log(), new RegExp(`Connected to pi \\(pid ${pi.pid},`)));
    for (const secret of [token, proof, 'ping']) assert.ok(!log().includes(secret));
  });

  it('finds a pi with its own agent and session folders, and follows it into a session of another folder', async () => {
    fs.cpSync(sandbox.agentDir, sandbox.path('~/elsewhere'), { recursive: true });
    const moved = (session: { path: string }) =>
      sandbox.write(`~/own-sessions/${session.path.split('/').at(-1)}`, fs.readFileSync(session.path));
    moved(sandbox.writeSession({ cwd: 'web', name: 'In the own folder', messages: ['a', 'b'] }));
    moved(sandbox.writeSession({ cwd: 'api', name: 'About the API', messages: ['a', 'b'] }));
    sandbox.writeSession({ cwd: 'web', name: 'In the usual folder', messages: ['a', 'b'] });
    const pi = await start('web', 'm2', {
      env: { PI_CODING_AGENT_DIR: sandbox.path('~/elsewhere') },
      args: ['--session-dir', sandbox.path('~/own-sessions')],
    });
    await editor.openFile('w.txt');
    await editor.command('Pi: Resume Session');
    await editor.quickPick.waitForRow('In the own folder');
    assert.ok(!(await editor.quickPick.labels()).includes('In the usual folder'));
    await editor.quickPick.close();

    pi.submit('/resume');
    await pi.waitFor('In the own folder');
    pi.keys('Tab');
    await pi.waitFor('About the API');
    pi.type('About the API');
    await eventually(() => assert.doesNotMatch(pi.screen(), /In the own folder/));
    pi.keys('Enter');
    await editor.waitForStatus('choose a pi');
    await editor.openFile('a.txt');
    await editor.waitForStatus('idle');
  });

  it('tells three worktrees apart, pins one, and asks when it has gone', async () => {
    const git = `git init -q -b trunk ~/repo && cd ~/repo && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m start &&
      git worktree add -q -b fix ../repo-fix && git worktree add -q -b docs ../repo-docs`;
    execFileSync('sh', ['-c', git], { env: sandbox.env });
    await start('~/repo', 'm1');
    const fix = await start('~/repo-fix', 'm2');
    const docs = await start('~/repo-docs', 'm3');
    fix.submit('/name Fix checkout');
    sandbox.model.hold();
    docs.submit('work');
    await reached('m3');
    await fix.waitFor('Fix checkout');

    await editor.command('Pi: Choose Running pi');
    await editor.quickPick.waitForRow('~/repo-fix');
    const rows = (await editor.quickPick.rows())
      .map(({ label, description, detail }) => `${label} | ${description} | ${detail}`)
      .sort();
    assert.match(rows[1], /^~\/repo \| trunk \| session \w+ · mock\/m1 · idle/);
    assert.match(rows[2], /^~\/repo-docs \| docs \| session \w+ · mock\/m3 · working/);
    assert.match(rows[3], /^~\/repo-fix \| fix \| Fix checkout · mock\/m2 · idle/);
    await editor.screenshot('choose-pi');
    await editor.quickPick.pick('~/repo-fix');
    await editor.waitForStatus('m2');

    // An open picker belongs to its pi, and goes with it.
    await start('api', 'beta-mini');
    await editor.command('Pi: Switch Model');
    await editor.quickPick.waitForRow('mock/m3');
    await fix.kill();
    await editor.quickPick.hidden();
    await editor.press('Alt+1');
    await asked(/pinned pi has gone/);
    await editor.quickPick.pick('~/project/api');
    await reached('m3', 'beta-mini');
    await editor.command('Pi: Choose Running pi');
    await editor.quickPick.pick('Unpin');
  });

  it("clears a killed pi's record, and keeps one from another host", async () => {
    const pi = await start('api', 'm2');
    await editor.waitForStatus('m2');
    const foreign = { ...(await recordOf(sandbox, pi)), id: 'foreign', machine: 'another-host' };
    sandbox.write('~/.pi/palette/instances/foreign.json', JSON.stringify(foreign));
    await pi.kill();
    await eventually(() => assert.deepEqual(records(sandbox), [foreign]));
    await editor.waitForStatus('not running');
  });

  it('keeps two windows attached to two pis, sends to exactly one, and returns after a reload or a restart during a run', async () => {
    const [first, second] = [await start('api', 'm2'), await start('api', 'm3')];
    const other = await editor.openWindow('api');
    const choose = async (window: Editor, pi: Pi) => {
      await window.waitForStatus('choose a pi');
      await window.press('Alt+1');
      await asked(/More than one pi fits/, window);
      await window.quickPick.type(`pid ${pi.pid}`);
      await eventually(async () => assert.equal((await window.quickPick.rows()).length, 1));
      await window.press('Enter');
    };
    await choose(other, first);
    await reached('m2');
    const held = sandbox.model.hold({ text: 'Finished after all' });
    await editor.page.bringToFront();
    await choose(editor, second);
    await reached('m2', 'm3');
    await other.waitForStatus('m2 · idle');
    await editor.waitForStatus('m3 · working');
    await other.page.close();

    await first.stop();
    await editor.reload();
    await editor.waitForStatus('m3 · working');
    const hosts = extensionHosts();
    assert.ok(hosts.length > 0);
    for (const pid of hosts) process.kill(pid, 'SIGKILL');
    await eventually(() => assert.ok(extensionHosts().some((pid) => !hosts.includes(pid))));
    await editor.ready();
    await editor.waitForStatus('m3 · working');
    held.release();
    await second.waitFor('Finished after all');
    await editor.waitForStatus('m3 · idle');
  });

  it('prefers the pi whose terminal has focus, and otherwise the one that fits the file', async () => {
    await start('api', 'm2');
    sandbox.write('~/.bashrc', `${sandbox.read('~/.bashrc')}\nalias pi='pi --model mock/m3'\n`);
    await editor.openFile('a.txt');
    await editor.command('Create New Terminal (With Profile)');
    await editor.quickPick.pick('api');
    await editor.quickPick.pick(/^pi$/);
    await editor.waitForStatus('m3');

    await start('web', 'beta-mini');
    await editor.openFile('w.txt');
    await editor.waitForStatus('beta-mini');
    await editor.page.locator('.terminal-wrapper.active').click();
    await editor.page.keyboard.type('x');
    await editor.waitForStatus('m3');
  });
});
