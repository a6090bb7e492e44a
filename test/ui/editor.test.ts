import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { draftTexts, type Editor, eventually, type Pi, Sandbox, startEditor, until } from '../support';

const FILES = {
  'src/app.ts': "export const count: number = 'three';\n",
  'src/util.ts': 'export const one = 1;\n',
  'notes.txt': 'first\n',
  'todo.txt': 'TODO TEXT\n',
  '.env': 'TOKEN=hunter2\n',
  '~/.pi/agent/prompts/explain.md': '---\ndescription: Explains\n---\nExplain $@',
};

describe('the editor side of prompts', () => {
  let sandbox: Sandbox;
  let pi: Pi;
  let editor: Editor;

  const git = (...args: string[]) => execFileSync('git', args, { cwd: sandbox.project, env: sandbox.env });
  const type = (text: string) => editor.page.keyboard.insertText(text);
  const tab = (name: string) => editor.page.locator('.tabs-container .tab', { hasText: name });
  const dirtyTab = (name: string) => editor.page.locator('.tabs-container .tab.dirty', { hasText: name });
  const row = (name: string) => editor.page.locator('.part.sidebar .monaco-list-row', { hasText: name });
  const menu = (title: string) => editor.page.getByRole('menuitem', { name: title }).click({ delay: 200 });
  const shown = (text: string) => editor.page.locator('.editor-instance .view-lines', { hasText: text }).waitFor();
  const clipboard = () => editor.page.evaluate(() => navigator.clipboard.readText());
  /** The last message that the model got, without the markers' ids. */
  const received = async (pattern: string) => {
    const { userTexts } = await sandbox.model.waitForRequest(pattern);
    await editor.waitForStatus(/idle/);
    return userTexts.at(-1)!.replace(/#[0-9a-f]{8}/g, '');
  };
  const submitted = async (marker: RegExp) => {
    await pi.waitForEditor(marker);
    sandbox.model.reset();
    pi.keys('Enter');
    return received('<attachment');
  };
  const compose = async () => {
    await editor.command('Pi: Compose');
    await editor.page.locator('.monaco-editor.focused[data-uri*="Prompt.md"]').waitFor();
  };

  before(async () => {
    sandbox = await Sandbox.create({ files: FILES });
    git('init', '-q');
    git('add', '.');
    git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start');
    sandbox.write('notes.txt', 'first\nsecond\n');
    sandbox.write('.env', 'TOKEN=changed\n');
    [pi, editor] = await Promise.all([sandbox.startPi(), startEditor({ sandbox })]);
    await editor.openFile('src/app.ts');
    await editor.waitForStatus(/idle/);
  });
  after(() => sandbox.dispose());

  it("sends a file's and the workspace's problems", async () => {
    await editor.page.locator('.squiggly-error').waitFor({ timeout: 60_000 });
    const problem = `1:14 error ts(2322): Type 'string' is not assignable to type 'number'.\n1 | ${FILES['src/app.ts']}`;
    await editor.command('Pi: Send Problems');
    assert.ok((await submitted(/^\[problems:src\/app\.ts#/)).endsWith(`reports">\n${problem}</attachment>`));
    await editor.command('Pi: Send Workspace Problems');
    const all = await submitted(/^\[problems:workspace#/);
    assert.ok(all.includes(`path="src/app.ts" source="problems that VS Code reports">\n${problem}`));
  });

  it('fixes a problem from the quick fix menu, after offering to save its file', async () => {
    await editor.press('Control+End');
    await type('// unsaved');
    await editor.press('F8');
    await editor.press('Escape');
    const fix = editor.page.locator('.action-widget .monaco-list-row', { hasText: 'Fix with pi' });
    await until(async () => {
      await editor.press('Control+.');
      await fix.waitFor({ timeout: 3000 });
      return true;
    }, 'the quick fix');
    await editor.screenshot('fix with pi');
    await editor.press('Enter');
    await editor.quickPick.waitForRow('Save and send');
    assert.equal(await editor.quickPick.title(), 'Unsaved changes in src/app.ts');
    await editor.quickPick.pick('Save and send');
    assert.match(await received('Fix this problem'), /^Fix this problem: \[problems:src\/app\.ts\][^]*ts\(2322\)/);
    assert.match(sandbox.read('src/app.ts'), /\/\/ unsaved$/);
  });

  it('sends several files from the Explorer and from tabs, as paths', async () => {
    await row('todo.txt').click();
    // Opening the file selects its row once more.
    await shown('TODO');
    await row('src')
      .first()
      .click({ modifiers: ['Control'] });
    await row('todo.txt').click({ button: 'right' });
    await menu('Send file to pi');
    const paths = (text: string) => text.match(/path=\S+ \/>/g)?.sort();
    assert.deepEqual(paths(await submitted(/todo/)), ['path="src/" />', 'path="todo.txt" />']);

    await tab('app.ts').click({ modifiers: ['Control'] });
    await tab('app.ts').click({ button: 'right' });
    await menu('Send file to pi');
    assert.deepEqual(paths(await submitted(/app/)), ['path="src/app.ts" />', 'path="todo.txt" />']);
  });

  it('sends a change from Source Control, and asks about a secret one', async () => {
    await editor.press('Control+Shift+G');
    await row('.env').click({ button: 'right' });
    await menu('Send change to pi');
    const dialog = await editor.dialog();
    assert.match(dialog.text, /\.env may hold secrets/);
    await dialog.click('Cancel');
    await row('notes.txt').click({ button: 'right' });
    await menu('Send change to pi');
    assert.match(
      await submitted(/^\[diff:notes\.txt#\w+\]$/),
      /unstaged changes">\ndiff --git[^]*\n first\n\+second\n/,
    );
  });

  it("sends the active file's staged and unstaged changes, and an unsaved file as its text", async () => {
    git('add', 'notes.txt');
    sandbox.write('notes.txt', 'first\nsecond\nthird\n');
    await editor.openFile('notes.txt');
    await editor.command('Pi: Send change to pi');
    assert.match(
      await submitted(/diff/),
      / staged changes">[^]*\n\+second\n[^]*unstaged changes">[^]*\n second\n\+third\n/,
    );
    await type('Unsaved ');
    await editor.command('Pi: Send file to pi');
    assert.match(await submitted(/^\[notes/), /unsaved changes in the editor">\nUnsaved first\nsecond\nthird\n\n</);
    await editor.press('Control+S');
  });

  it('sends a staged rename as a rename', async () => {
    git('mv', 'todo.txt', 'done.txt');
    await editor.openFile('done.txt');
    await editor.command('Pi: Send change to pi');
    assert.match(await submitted(/diff:done/), /rename from todo\.txt\nrename to done\.txt\n/);
  });

  it("sends a terminal's last command and its selection, and restores the clipboard", async () => {
    await editor.page.evaluate(() => navigator.clipboard.writeText('mine'));
    await editor.newTerminal('echo $((6 * 7)); (exit 3)');
    await editor.page.locator('.terminal-command-decoration.error').first().waitFor({ state: 'attached' });
    await editor.command('Pi: Send terminal selection to pi');
    await editor.waitForToast('nothing is selected in the terminal');
    await editor.command('Pi: Send last command to pi');
    assert.match(
      await submitted(/terminal/),
      /exit code 3">\n\$ echo \$\(\(6 \* 7\)\); \(exit 3\)\n42\n<\/attachment>$/,
    );

    await editor.command('Terminal: Select All');
    await editor.page.locator('.terminal-wrapper.active').click({ button: 'right', position: { x: 60, y: 10 } });
    await menu('Send terminal selection to pi');
    assert.match(await submitted(/terminal/), /selected in the terminal[^]*\n42\n/);
    assert.equal(await clipboard(), 'mine');
  });

  it('sends the last real command, with all that the terminal has of it, and says what is missing', async () => {
    const run = async (keys: string, shows: RegExp) => {
      await editor.page.locator('.terminal-wrapper.active').click();
      await editor.page.keyboard.type(keys);
      await editor.waitForTerminal(shows);
    };
    const sent = async () => {
      await editor.command('Pi: Send last command to pi');
      return submitted(/terminal/);
    };
    await run("printf 'one\\nno end'\n", /no endproject \$$/);
    await run('\n', /\nproject \$$/);
    await run('abc', /\nproject \$ abc$/);
    await editor.press('Control+c');
    await editor.waitForTerminal(/\^C\nproject \$$/);
    assert.match(
      await sent(),
      /in ~\/project and its output; exit code 0">\n\$ printf 'one\\nno end'\none\nno end\n<\/attachment>$/,
    );

    await run(`node -e 'console.clear(); console.log("built")'\n`, /^built\nproject \$$/m);
    await editor.command('Pi: Send last command to pi');
    const question = await editor.dialog();
    assert.match(question.text, /cannot tell where the last command's output starts/);
    await editor.screenshot('last command unsure');
    await question.click('Cancel');

    await run('seq 1100\n', /1100\nproject \$$/m);
    assert.match(await sent(), /only the last 1,0\d\d lines[^]*\$ seq 1100\n\[…\]\n\d+\n[^]*\n1099\n1100\n/);
    await editor.waitForToast('pi gets only the last');

    await run('echo begun; cat\n', /\nbegun$/m);
    assert.match(await sent(), /still running">\n\$ echo begun; cat\nbegun\n<\/attachment>$/);
    await editor.command('Terminal: Kill the Active Terminal Instance');
  });

  it('opens the last answer, and inserts or copies its code', async () => {
    sandbox.model.next({ text: 'Use this:\n\n```ts\nconst two = 2;\n```\n\nThen:\n\n```sh\nnpm test\n```' });
    pi.submit('How?');
    await pi.waitFor('npm test');
    await editor.openFile('src/util.ts');
    await editor.press('Control+End');
    await editor.command('Pi: Show Last Answer');
    await shown('Then:');
    await editor.page.getByRole('button', { name: 'Insert Code from Last Answer' }).click();
    await editor.quickPick.waitForRow('npm test');
    await editor.screenshot('last answer');
    await editor.quickPick.clickRowButton('npm test', 'Copy');
    await until(async () => (await clipboard()) === 'npm test', 'the copy');
    await editor.command('Pi: Insert Code from Last Answer');
    await editor.quickPick.pick('const two');
    await dirtyTab('util.ts').waitFor();
    await editor.press('Control+S');
    await eventually(() => assert.equal(sandbox.read('src/util.ts'), 'export const one = 1;\nconst two = 2;'));
    await dirtyTab('util.ts').waitFor({ state: 'detached' });
  });

  it('inserts no code into a file that has been closed', async () => {
    await editor.command('View: Close All Editors');
    await editor.command('Pi: Show Last Answer');
    await shown('Then:');
    await editor.page.getByRole('button', { name: 'Insert Code from Last Answer' }).click();
    await editor.quickPick.pick('const two');
    await editor.waitForToast('No text editor is open');
    assert.equal(await tab('util.ts').count(), 0);
  });

  it("composes pi's prompt, saves it back, and keeps what changed in the terminal", async () => {
    pi.type('Begun in pi');
    await pi.waitForEditor('Begun in pi');
    await compose();
    await type(', continued');
    await editor.press('Control+S');
    await pi.waitForEditor('Begun in pi, continued');
    pi.type(' there');
    await pi.waitForEditor(/there$/);
    await type(' here');
    await editor.press('Control+S');
    await editor.waitForToast('saved under Drafts');
    await pi.waitForEditor('Begun in pi, continued here');
    assert.deepEqual(draftTexts(sandbox), ['Begun in pi, continued there']);
  });

  it('completes a template and a path, and sends with one key', async () => {
    const complete = async (typed: string, label: string) => {
      await editor.page.keyboard.type(typed, { delay: 50 });
      // The first Markdown document keeps a busy machine's browser occupied for a long while.
      await editor.page
        .locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label })
        .waitFor({ timeout: 60_000 });
      await editor.screenshot(`compose ${label}`);
      await editor.press('Tab');
    };
    await editor.press('Control+A');
    await complete('/expl', '/explain');
    await complete('@util', 'src/util.ts');
    await editor.press('Control+Enter');
    assert.equal(await received('Explain'), 'Explain @src/util.ts');
    await tab('Prompt.md').waitFor({ state: 'detached' });
    await pi.waitForEditor('');
  });

  it('keeps unsaved text through a window reload, and when pi has gone', async () => {
    await compose();
    await type('Precious');
    await dirtyTab('Prompt.md').waitFor();
    await editor.reloadOnceBackedUp();
    await shown('Precious');
    await editor.waitForStatus(/idle/);
    await editor.command('File: Save');
    await pi.waitForEditor('Precious');

    await pi.stop();
    const other = await sandbox.startPi();
    await editor.page.locator('.editor-instance .view-lines').click();
    await type(' words');
    await editor.press('Control+S');
    await editor.waitForToast(/Failed to save.*has gone/);
    await editor.screenshot('compose without pi');
    await editor.reloadOnceBackedUp();
    await shown('words');
    await dirtyTab('Prompt.md').waitFor();
    assert.equal(other.editorText(), '');
  });
});
