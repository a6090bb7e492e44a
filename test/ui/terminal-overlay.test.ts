import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, draftTexts, type Editor, Sandbox, startEditor, until } from '../support';

describe("the overlay in VS Code's terminal", () => {
  let sandbox: Sandbox;
  let editor: Editor;
  const type = (text: string) => editor.page.keyboard.type(text);
  const closed = () => until(async () => !(await editor.terminalText()).includes('╭'), 'the overlay to close');
  const startPi = async (theme: string, before = '') => {
    const settings = JSON.parse(sandbox.read('~/.pi/agent/settings.json'));
    sandbox.write('~/.pi/agent/settings.json', JSON.stringify({ ...settings, theme }));
    await editor.newTerminal(`clear; ${before} pi -e ${BRIDGE}`);
    await editor.waitForTerminal(/\bm1\b/, 60_000);
    await editor.waitForStatus(/\bm1\b/);
  };
  const open = async () => {
    await editor.press('Control+Alt+p');
    await editor.waitForTerminal('Session: New');
  };
  const saveDraft = async (text: string) => {
    await editor.page.keyboard.insertText(text);
    await open();
    await type('save draft\n');
    await until(() => draftTexts(sandbox).includes(text), 'the draft');
    await closed();
  };
  const screenshot = (name: string) =>
    editor.page.locator('.terminal-wrapper.active').screenshot({ path: `test-results/overlay-${name}.png` });

  before(async () => {
    sandbox = await Sandbox.create();
    // pi warns at each start of the search tools that it cannot find.
    for (const tool of ['fd', 'rg']) fs.writeFileSync(sandbox.path(`~/bin/${tool}`), '#!/bin/sh\n', { mode: 0o755 });
    const settings = {
      'workbench.colorTheme': 'Default Dark Modern',
      'workbench.panel.opensMaximized': 'always',
      'terminal.integrated.tabs.enabled': false,
    };
    editor = await startEditor({ sandbox, settings });
  });
  after(() => sandbox.dispose());

  it('opens on a key that VS Code lets through, and previews, lists actions and deletes there', async () => {
    await startPi('dark');
    await saveDraft('Add a test for the empty cart, then run the linter');
    await editor.page.keyboard.insertText('Why does the checkout total ignore the discount');
    await open();
    await screenshot('dark');
    await type('linter');
    await editor.waitForTerminal(/→ Add a test.*Drafts/);
    await screenshot('search');
    await editor.press('Control+o');
    await editor.waitForTerminal('Pi › Draft');
    await editor.press('Backspace');
    await editor.press('Control+x');
    await editor.waitForTerminal(/Preview +ctrl\+o, ctrl\+p/);
    await screenshot('actions');
    await editor.press('Escape');
    await editor.waitForTerminal('> linter');
    await editor.press('Control+d');
    await until(() => draftTexts(sandbox).length === 0, 'the draft to go');
    await editor.press('Escape');
    await closed();
    assert.match(await editor.terminalText(), /ignore the discount/);
  });

  it('follows a light theme, at 40 columns and with wide characters', async () => {
    await editor.command('Preferences: Toggle between Light/Dark Themes');
    await startPi('light', 'stty cols 40;');
    await saveDraft('日本語のテストを追加して、それから実行する');
    await open();
    await screenshot('light');
    await type('drafts\n');
    const screen = await editor.waitForTerminal(/→ 日本語.*…/);
    assert.equal(/╭.*╮/.exec(screen)?.[0].length, 40);
    await screenshot('light-drafts');
  });
});
