import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, eventually, forEachLine, onBothLines, sharedPi, startLinked, until } from '../support';
import { STASH, SWITCHES, typeIn, writeStash } from './drafts-fixtures';

const NEIGHBOUR = `export default (pi) => {
  const timers = (globalThis.timers ??= new Set());
  const { setInterval, clearInterval } = globalThis;
  if (!timers.watched) {
    globalThis.setInterval = (...args) => { const timer = setInterval(...args); timers.add(timer); return timer; };
    globalThis.clearInterval = (timer) => { timers.delete(timer); clearInterval(timer); };
  }
  timers.watched = true;
  pi.on('session_start', (_event, ctx) => ctx.ui.setStatus('neighbour', 'a status of its own'));
  pi.on('tool_call', async (event, ctx) => {
    if (event.input.command === 'true') await ctx.ui.confirm('Allow it?', '');
  });
  pi.registerCommand('timers', { handler: async (_args, ctx) => ctx.ui.notify(timers.size + ' timers') });
  pi.registerCommand('retitle', { handler: async (title, ctx) => ctx.ui.setTitle(title) });
};`;

const SUPI_EXTRAS = `export default (pi) => {
  pi.registerCommand('supi-stash', { handler: async (_args, ctx) => ctx.ui.notify('their stash') });
  pi.registerShortcut('alt+s', { handler: (ctx) => ctx.ui.notify('their key') });
  pi.on('session_start', (_event, ctx) => ctx.ui.setFooter(() => ({ render: () => ['their footer'], invalidate() {} })));
};`;

const SPINNING = /^[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] /;
const SHOW_EDITORS = 'echo "editors=$GIT_EDITOR,$GIT_SEQUENCE_EDITOR."';
const bash = (command: string) => ({ toolCalls: [{ name: 'bash', arguments: { command } }] });

forEachLine('the title, the footer and git', (line) => {
  const t = sharedPi(line, {
    files: { 'neighbour.js': NEIGHBOUR, 'edit.sh': 'echo "from my editor" > "$1"' },
    extensions: ['neighbour.js'],
    env: { GIT_EDITOR: 'mine', VISUAL: 'sh edit.sh' },
  });
  afterEach(() => fs.rmSync(t.sandbox.path(SWITCHES), { force: true }));
  const titled = (title: string) => eventually(() => assert.equal(t.pi.title(), title));
  const toggle = (label: string) => t.client.pick('settings', label);
  const ours = async () =>
    (await t.client.page('settings')).labels.filter((l) => /^(Tab title|Headless|Colou)/.test(l));

  onBothLines('spin the title, pause it for a question, mark the end, and leave no timer', async () => {
    const plain = t.pi.title();
    const [first, second] = [t.sandbox.model.hold(bash('true')), t.sandbox.model.hold()];
    t.pi.submit('Go');
    const frame = await until(() => SPINNING.test(t.pi.title()) && t.pi.title());
    await until(() => t.pi.title() !== frame && t.pi.title().slice(2) === plain);
    first.release();
    await titled(`? ${plain}`);
    t.pi.keys('Enter');
    await until(() => SPINNING.test(t.pi.title()));
    second.release();
    await titled(`✓ ${plain}`);
    t.pi.submit('/timers');
    assert.match(await t.pi.waitFor(/\d+ timers/), /\b0 timers/);
    t.pi.submit('/retitle Set by another');
    await titled('✓ Set by another');
    await t.client.run('newSession');
    await titled(plain);
  });

  it('do not call a failed or stopped run done, and leave the title alone when switched off', async () => {
    const plain = t.pi.title();
    t.sandbox.model.next({ error: 'No' });
    t.pi.submit('Fail');
    await titled(`✗ ${plain}`);
    t.sandbox.model.hold();
    t.pi.submit('Stop');
    await until(() => SPINNING.test(t.pi.title()));
    await t.client.run('abort');
    await titled(plain);

    const held = t.sandbox.model.hold({ text: 'Unmarked' });
    t.pi.submit('Again');
    await until(() => SPINNING.test(t.pi.title()));
    await toggle('Tab title spinner');
    await titled(plain);
    held.release();
    await t.client.waitForState({ activity: 'idle' });
    assert.equal(t.pi.title(), plain);
  });

  it("give git no editor to wait for, and leave the user's to pi", async () => {
    const git = 'git -c user.name=A -c user.email=a@example.com';
    t.sandbox.model.next(bash(`git init -q repo; cd repo; ${git} commit --allow-empty -em Passed; ${SHOW_EDITORS}`));
    t.pi.submit('Commit');
    await t.sandbox.model.waitForRequest(({ raw }) => /root-commit.*Passed.*editors=true,true\./.test(raw));
    await t.client.waitForState({ activity: 'idle' });
    await toggle('Headless git');
    t.pi.submit(`!${SHOW_EDITORS}`);
    await t.pi.waitFor('editors=mine,.');
    await toggle('Headless git');
    t.pi.keys('C-g');
    await t.pi.waitForEditor('from my editor');
  });

  it('do the same for git in print mode', async () => {
    t.sandbox.model.next(bash(SHOW_EDITORS));
    await t.sandbox.runPi(['-e', BRIDGE, '-p', 'Go']);
    assert.match(t.sandbox.model.requests.at(-1)!.raw, /editors=true,true\./);
  });

  onBothLines("colour the model and thinking level, and keep all else of pi's footer", async () => {
    const footer = () => t.pi.screen().split('\n').slice(-3).join('\n');
    const colourOf = (word: string) => {
      const screen = t.pi.screen({ colours: true });
      return [...screen.slice(0, screen.lastIndexOf(word)).matchAll(/\[(3\d[\d;]*)m/g)].at(-1)?.[1];
    };
    const coloured = () => ['m2', 'high'].filter((word) => colourOf(word) !== colourOf('↑')).length;
    await t.client.run('models', { model: 'mock/m2' });
    await t.client.run('thinking', { level: 'high' });
    t.pi.submit('Hello');
    await until(
      () => /↑1\.0k.*m2 • high\na status of its own$/.test(footer()),
      () => footer(),
    );
    const pisOwn = footer();
    assert.equal(coloured(), 0);

    await toggle('Coloured footer');
    await until(() => coloured() === 2);
    assert.equal(footer(), pisOwn);
    t.pi.resize(35, 40);
    await until(
      () => /m2 • hi$/m.test(footer()),
      () => footer(),
    );
    t.pi.resize(120, 40);
    t.pi.submit('/reload');
    await t.pi.waitFor('Reloaded');
    await until(() => coloured() === 2);
    await toggle('Coloured footer');
    await until(() => coloured() === 0);
  });

  it('keep their switches in one file, which is read again at each prompt and never overwritten if damaged', async () => {
    assert.deepEqual(await ours(), ['Tab title spinner: on', 'Headless git: on', 'Coloured footer: off']);
    t.sandbox.write(SWITCHES, '\ufeff{ "headlessGit": false, "later": [1] }\r\n');
    t.sandbox.model.next(bash(SHOW_EDITORS));
    t.pi.submit('Go');
    await t.sandbox.model.waitForRequest(({ raw }) => raw.includes('editors=mine,.'));
    await toggle('Tab title spinner');
    assert.deepEqual(JSON.parse(t.sandbox.read(SWITCHES).slice(1)), {
      headlessGit: false,
      later: [1],
      tabSpinner: false,
    });

    t.sandbox.write(SWITCHES, '{ "footer": "yes" }');
    await assert.rejects(toggle('Headless git'), /settings\.json: "footer"/);
    assert.match((await t.client.page('settings')).note!, /"footer"/);
    assert.deepEqual(await ours(), ['Tab title spinner: off', 'Headless git: off', 'Coloured footer: off']);
    await t.client.run('newSession', { whenBusy: 'stop' });
    await t.pi.waitFor('Cannot read ~/.pi/palette/settings.json');
    assert.equal(t.sandbox.read(SWITCHES), '{ "footer": "yes" }');
  });

  it('leave the title, the footer, the keys and the stash file to supi-extras when it is installed', async () => {
    const files = { '~/.pi/agent/extensions/supi.js': SUPI_EXTRAS, [SWITCHES]: '{ "footer": true }' };
    const { sandbox, pi, client } = await startLinked(line, { files });
    const plain = pi.title();
    pi.submit('Hello');
    await pi.waitFor('Reply 1.');
    pi.submit('/supi-stash');
    await pi.waitFor('their stash');
    pi.keys('M-s');
    assert.doesNotMatch(await pi.waitFor('their key'), /conflict/i);
    assert.equal(pi.title(), plain);
    for (let times = 0; times < 2; times++) await client.pick('settings', 'Coloured footer');

    const stored = fs.readFileSync(writeStash(sandbox, { Theirs: 'their text' }), 'utf8');
    await typeIn({ pi }, 'typed');
    await assert.rejects(client.run('stashPrompt'), /supi-extras is installed/);
    await client.pick('stash', 'Theirs');
    await assert.rejects(client.pick('drafts', 'typed', 'move'), /supi-extras is installed/);
    await pi.waitForEditor('their text');
    assert.equal(sandbox.read(STASH), stored);
    assert.match(pi.screen(), /their footer$/);
    await sandbox.dispose();
  });
});
