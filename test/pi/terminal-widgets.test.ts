import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { draftTexts, forEachLine, type Pi, Sandbox, until } from '../support';

forEachLine("the overlay's lists, questions and documents", (line) => {
  let sandbox: Sandbox;
  let pi: Pi;
  const gone = (text: string) => until(() => !pi.screen().includes(text), `"${text}" to go from the screen`);
  const open = async (command: string, shows: string | RegExp) => {
    pi.submit(command);
    return pi.waitFor(shows);
  };

  before(async () => {
    sandbox = await Sandbox.create({ line });
    const extensions = [path.join(__dirname, 'fixtures/workshop-loader.ts')];
    sandbox.write('~/bin/xclip', '#!/bin/sh\ncat > "$HOME/clipboard"\n');
    fs.chmodSync(sandbox.path('~/bin/xclip'), 0o755);
    const env = { DISPLAY: 'none', WAYLAND_DISPLAY: '' };
    pi = await sandbox.startPi({ bridge: false, extensions, env });
  });
  afterEach(async () => {
    if (!pi.alive()) return;
    if (pi.screen().includes('╭')) pi.keys('Escape');
    await gone('╭');
    assert.deepEqual(sandbox.model.requests, []);
  });
  after(() => sandbox.dispose());

  it('draws groups, the current mark, details, notes and loading', async () => {
    const screen = await open('/slow', 'Early');
    assert.match(screen, /SLOW ─+ loading… 1\/1[^]*Search slow[^]*First[^]*→ Early ✓[^]*a snippet[^]*is unreadable/);
  });

  it('fetches more of 10,000 rows as the user moves down, and searches them all', async () => {
    await open('/many', '1/10,000');
    await until(
      () => (pi.keys('NPage'), /→ Row number ([3-9]\d\d|\d{4})/.test(pi.screen())),
      'a row past the first 200',
    );
    pi.type('9876');
    await pi.waitFor(/1\/1 [^]*→ Row number 9876/);
    pi.paste('x'.repeat(3000));
    await pi.waitFor('No matches.');
  });

  it("runs actions by key, a row's before the page's, and never by a letter", async () => {
    await open('/keys', /tab Row tab {2}ctrl\+y/);
    for (const [keys, title] of [
      [['Tab'], 'Row tab'],
      [['C-x', 'd', 'Enter'], 'Small'],
      [['C-x', 'D', 'Enter'], 'Capital'],
      [['Down', 'Tab'], 'Page tab'],
    ] as const) {
      pi.keys(...keys);
      await pi.waitFor(`got "${title}"`);
    }
    pi.type('do');
    await pi.waitFor(/> do [^]*→ dog/);
    assert.doesNotMatch(pi.screen(), /got "|d Small/);
  });

  it('reaches an action without a key through the menu, copies, and follows an action to its page', async () => {
    await open('/keys', 'dog');
    pi.keys('C-x');
    await pi.waitFor(/Capital +D/);
    pi.type('hidd\r');
    await pi.waitFor('got "Hidden"');
    pi.keys('C-y');
    await pi.waitFor('Copied.');
    assert.equal(sandbox.read('~/clipboard'), 'woof');
    pi.keys('C-r');
    await pi.waitFor(/KEYS › WORK[^]*> sel [^]*→ select/);
  });

  it('asks over an open page and returns to it, with keys typed ahead', async () => {
    await open('/work', 'select');
    pi.keys('Enter');
    await pi.waitFor(/Which fruit\?[^]*→ Apple +Crisp[^]*Banana +Soft/);
    pi.keys('Down', 'Enter');
    await pi.waitFor(/WORK[^]*got "b"/);
    pi.type('input\rer\r');
    await pi.waitFor(/> input[^]*got "older"/);
    pi.keys('C-u');
    pi.type('fail\r');
    await pi.waitFor(/│ It broke\./);
  });

  it('shows a refused value with its problem, and treats Esc as no answer', async () => {
    await open('/do-input', /Name it[^]*> old[^]*That is taken\./);
    pi.paste('\x1b]0;stolen\x07 and\nnew');
    await pi.waitFor('> old and new');
    pi.keys('Escape');
    await gone('Name it');
    assert.doesNotMatch(pi.screen(), /and new/);
  });

  it('lets a long confirmation be read in full', async () => {
    await open('/do-confirm', /Sure\?[^]*Reason 1\.[^]*→ Go[^]*Cancel/);
    pi.keys('NPage', 'NPage', 'NPage');
    await pi.waitFor(/Reason 60\.[^]*→ Go/);
    pi.keys('Enter');
    await pi.waitFor('got "confirmed"');
  });

  it("edits several lines and leaves pi's editor, with its collapsed paste, as it was", async () => {
    pi.paste('long paste\n'.repeat(20));
    await pi.waitForEditor(/^\[paste #/);
    const before = pi.editorText();
    pi.keys('M-e');
    await pi.waitFor(/Write it[^]*one[^]*two/);
    pi.type('\nthree \r');
    await pi.waitFor('got "one\\ntwo\\nthree "');
    assert.equal(pi.editorText(), before);
    pi.keys('C-c');
    await pi.waitForEditor('');
  });

  it('withdraws a question on its signal, and keeps what was typed', async () => {
    pi.keys('M-w');
    await pi.waitFor('Quick');
    pi.type('half an answer');
    await pi.waitFor('half an answer');
    process.kill(pi.pid, 'SIGUSR2');
    await pi.waitFor(/got null[^]*saved under Drafts/);
    assert.deepEqual(draftTexts(sandbox), ['half an answer']);
  });

  it('scrolls through megabytes that hold escape sequences', async () => {
    await open('/do-document', /Big ─+ Top[^]*│ line 1 of many/);
    pi.keys('Down');
    await gone('line 1 of');
    pi.keys('End');
    await pi.waitFor(/Big ─+ End[^]*語 *│ *\n.*│ last/);
    pi.keys('Home', 'NPage', 'NPage', 'PPage', 'Up');
    await pi.waitFor(/Big ─+ 0%.*\n.*│ line 26 of/);
    assert.notEqual(pi.title(), 'stolen');
  });

  it('shows a task in the footer until it ends, and offers to cancel it', async () => {
    await open('/do-task', 'Grinding…');
    pi.keys('C-S-p');
    await pi.waitFor(/→ Task: Cancel +Grinding/);
    pi.keys('Enter');
    await gone('Grinding');
  });

  it('keeps a half-written answer when an extension ends pi', async () => {
    await open('/do-editor', 'Write it');
    pi.type(' more');
    await pi.waitFor('two more');
    await pi.kill('SIGURG');
    assert.equal(draftTexts(sandbox)[0], 'one\ntwo more');
  });
});
