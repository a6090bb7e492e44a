import assert from 'node:assert/strict';
import {
  BRIDGE,
  draftTexts,
  eventually,
  forEachLine,
  onBothLines,
  type Pi,
  Sandbox,
  sharedPi,
  until,
} from '../support';

const ROOT_PAGE = 'Search everything pi can do';
const closed = (pi: Pi) => until(() => !pi.screen().includes('╭'), 'the overlay to close');

async function openPalette(pi: Pi, key = 'C-S-p') {
  pi.keys(key);
  await pi.waitFor(/╭─ Pi [^]*→ /);
}

const ASKER = `export default (pi) => pi.on('session_start', (_event, ctx) => {
  process.removeAllListeners('SIGUSR2').on('SIGUSR2', async () => {
    const closing = new AbortController();
    process.removeAllListeners('SIGUSR2').on('SIGUSR2', () => closing.abort());
    ctx.ui.notify('Answer: ' + (await ctx.ui.select('Allow it?', ['Yes', 'No'], { signal: closing.signal })));
  });
  process.removeAllListeners('SIGURG').on('SIGURG', () => ctx.ui.custom(
    (_tui, _theme, _keys, done) => ({ render: () => ['Their overlay'], invalidate() {}, handleInput: done }),
    { overlay: true },
  ));
});`;

forEachLine('the palette in the terminal', (line) => {
  const linked = sharedPi(line, { files: { 'asker.ts': ASKER }, extensions: ['asker.ts'] });

  async function saveDrafts(...texts: string[]) {
    for (const text of texts) {
      linked.pi.paste(text);
      await linked.pi.waitForEditor(/\S/);
      await linked.client.run('saveDraft');
      await linked.pi.waitForEditor('');
    }
  }

  onBothLines(
    'opens once over half a prompt while pi streams, and switches model from a search of the root',
    async () => {
      const { pi, sandbox, client } = linked;
      const reply = sandbox.model.hold();
      pi.submit('Go');
      await reply.started();
      pi.type('half a prompt');
      await openPalette(pi);
      pi.keys('C-S-p');
      pi.type('mock/m3');
      await pi.waitFor(/→ .*mock\/m3 +Models/);
      assert.equal(client.state.activity, 'working');
      pi.keys('Enter');
      await client.waitForState({ model: 'mock/m3' });
      await closed(pi);
      pi.type('!');
      await pi.waitForEditor('half a prompt!');
      reply.release();
    },
  );

  it('opens on the second default key as plain tmux sends it, and on its command before a line break', async () => {
    const { pi, sandbox } = linked;
    await openPalette(pi, 'C-M-p');
    pi.keys('Escape');
    await closed(pi);
    pi.submit('/palette\nmodels');
    await pi.waitFor(/> models [^]*→ Models/);
    pi.keys('Escape');
    await closed(pi);
    assert.deepEqual(sandbox.model.requests, []);
  });

  it('goes back to the query and row, but not while Backspace is held', async () => {
    const { pi, sandbox } = linked;
    pi.submit('/palette models');
    await pi.waitFor(/> models [^]*→ Models/);
    pi.type('\rzeta');
    await pi.waitFor(/Pi › Models[^]*> zeta/);
    pi.type('\x7f'.repeat(12));
    await pi.waitFor(/Pi › Models[^]*mock\/m2/);
    // One tap, tried again for as long as it comes soon enough to count as a repeat.
    await until(async () => (pi.keys('BSpace'), pi.waitFor(/╭─ Pi ─[^]*> models [^]*→ Models/, 2000)), 'the root');
    pi.keys('Escape');
    await closed(pi);
    assert.deepEqual(sandbox.model.requests, []);
  });

  it('previews, deletes and restores drafts', async () => {
    const { pi, sandbox } = linked;
    await saveDrafts('oldest', 'middle', 'newest\nwith more');
    await openPalette(pi);
    pi.type('drafts\r');
    await pi.waitFor('→ newest');
    pi.keys('C-p');
    await pi.waitFor(/Pi › Drafts › Draft[^]*│ with more[^]*enter Restore .*ctrl\+d Delete/);
    pi.keys('C-p', 'Down', 'C-o');
    await pi.waitFor('│ middle');
    pi.keys('BSpace');
    await pi.waitFor('→ middle');
    pi.keys('C-o', 'C-d');
    await pi.waitFor('→ oldest');
    pi.keys('C-o', 'Enter');
    await closed(pi);
    await pi.waitForEditor('oldest');
    assert.deepEqual(draftTexts(sandbox), ['newest\nwith more']);
  });

  it('fits 40 columns and wide characters after a resize', async () => {
    const { pi } = linked;
    await saveDrafts('日本語'.repeat(30));
    await openPalette(pi);
    pi.type('drafts\r');
    await pi.waitFor('→ 日本語');
    pi.resize(40, 12);
    await eventually(() => {
      const box = /^╭[^]*╯$/m.exec(pi.screen())![0];
      assert.match(box, /→ 日本語.*… +just/);
      assert.deepEqual(new Set(box.split('\n').map((text) => text.replace(/[日本語]/g, '..').length)), new Set([40]));
    });
    pi.keys('Escape');
    await closed(pi);
    pi.resize(120, 40);
  });

  onBothLines('keeps the keyboard when a dialog opens, and hands it over on closing', async () => {
    const { pi } = linked;
    await openPalette(pi);
    process.kill(pi.pid, 'SIGUSR2');
    await pi.waitFor('pi is waiting for an answer');
    pi.type('models\r');
    await pi.waitFor('Pi › Models');
    pi.keys('Escape');
    await closed(pi);
    await pi.answer('Down', 'Enter');
    await pi.waitFor('Answer: No');
  });

  onBothLines("hands the keyboard to pi's editor if that dialog has gone meanwhile", async () => {
    const { pi } = linked;
    await openPalette(pi);
    process.kill(pi.pid, 'SIGUSR2');
    await pi.waitFor('pi is waiting for an answer');
    process.kill(pi.pid, 'SIGUSR2');
    await until(() => !pi.screen().includes('pi is waiting'), 'the dialog to go');
    pi.type('models');
    await pi.waitFor('> models');
    pi.keys('Escape');
    pi.type('mine');
    await pi.waitForEditor('mine');
  });

  onBothLines("keeps the keyboard above another extension's overlay, and then hands it over", async () => {
    const { pi } = linked;
    await openPalette(pi);
    process.kill(pi.pid, 'SIGURG');
    await pi.waitFor('waiting for an answer behind this');
    pi.type('models');
    await pi.waitFor('> models');
    pi.keys('Escape');
    await pi.waitFor('Their overlay');
    await pi.answer('x');
    pi.type('mine');
    await pi.waitForEditor('mine');
  });

  it('does not stand in the way of a new session, and closes with the old one', async () => {
    const { pi, client } = linked;
    await openPalette(pi);
    await client.run('newSession');
    await closed(pi);
    pi.type('still here');
    await pi.waitForEditor('still here');
  });
});

forEachLine("the palette's shortcut and name", (line) => {
  let sandbox: Sandbox;
  const settings = (shortcut: string) => ({ commandPalette: { shortcut } });
  beforeEach(async () => (sandbox = await Sandbox.create({ line, settings: settings('alt+g') })));
  afterEach(() => sandbox.dispose());

  onBothLines("takes the project's key over the global one, and warns of a bad one after a reload", async () => {
    sandbox.write('.pi/settings.json', JSON.stringify(settings(' Alt+K ')));
    const pi = await sandbox.startPi({ args: line === 'new' ? ['--approve'] : [] });
    await openPalette(pi, 'M-k');
    pi.keys('Escape');
    sandbox.write('.pi/settings.json', JSON.stringify(settings('ctrl+banana')));
    pi.submit('/reload');
    await pi.waitFor('commandPalette.shortcut: "ctrl+banana" is not a key');
    await openPalette(pi);
  });

  if (line === 'new') {
    it('ignores a project that is not trusted', async () => {
      sandbox.write('.pi/settings.json', JSON.stringify(settings('alt+k')));
      await openPalette(await sandbox.startPi({ args: ['--no-approve'] }), 'M-g');
    });
  }

  it("leaves another package its /palette and its key, here the variable's", async () => {
    sandbox.write(
      'rival.ts',
      `export default (pi) => {
        pi.registerCommand('palette', { handler: async (_args, ctx) => ctx.ui.notify('Rival by name') });
        pi.registerShortcut('alt+j', { handler: (ctx) => ctx.ui.notify('Rival by key') });
      };`,
    );
    const pi = await sandbox.startPi({ extensions: ['rival.ts'], env: { PI_COMMAND_PALETTE_KEY: 'alt+j' } });
    pi.keys('M-g', 'M-j');
    assert.doesNotMatch(await pi.waitFor('Rival by key'), /conflict|╭/);
    pi.submit('/palette');
    await pi.waitFor('Rival by name');
    pi.submit('/pi-palette');
    await pi.waitFor(ROOT_PAGE);
  });

  onBothLines('answers /palette in print and RPC mode without the model', async () => {
    const printed = await sandbox.runPi(['-e', BRIDGE, '-p', '/palette']);
    assert.match(printed.stderr, /\/palette needs pi's interactive terminal/);

    const rpc = sandbox.spawnPi(['-e', BRIDGE, '--mode', 'rpc']);
    let output = '';
    rpc.stdout.on('data', (chunk) => (output += chunk));
    rpc.stdin.write(`${JSON.stringify({ type: 'prompt', message: '/palette models' })}\n`);
    await eventually(() => assert.match(output, /"notify".*interactive terminal[^]*"success":true/));
    assert.deepEqual(sandbox.model.requests, []);
  });
});
