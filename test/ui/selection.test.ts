import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { type Editor, eventually, Sandbox, startEditor, until } from '../support';

const APP = Array.from({ length: 30 }, (_, index) => `\tconst line${index + 1} = ${index + 1};`);
const KEYS = [{ key: 'alt+1', command: 'piPalette.sendSelection', args: { prompt: 'Explain', submit: true } }];

describe('Send selection, with pi in the integrated terminal', () => {
  let sandbox: Sandbox, editor: Editor;
  const focusOn = (part: string) => until(async () => (await editor.focusedPart()) === part, `focus in the ${part}`);
  const submitted = async (pattern: string) => (await sandbox.model.waitForRequest(pattern)).userTexts.at(-1)!;

  before(async () => {
    const files = { 'src/app.ts': APP.join('\r\n'), '.env': 'KEY=hunter2\n', 'notes.txt': 'old side\n' };
    sandbox = await Sandbox.create({ files });
    const git = 'git init -q && git add notes.txt && git -c user.name=t -c user.email=t@example.com commit -qm start';
    execFileSync('sh', ['-c', git], { cwd: sandbox.project, env: sandbox.env });
    sandbox.write('notes.txt', 'new side\n');
    editor = await startEditor({
      sandbox,
      keybindings: KEYS,
      settings: { 'diffEditor.useInlineViewWhenSpaceIsLimited': false },
    });
  });
  beforeEach(() => sandbox.model.reset());
  after(() => sandbox.dispose());

  it('offers to start pi when there is none, then carries on', async () => {
    await editor.waitForStatus('not running');
    await editor.openFile('src/app.ts');
    await editor.selectLines(10, 12);
    await editor.contextMenu('Send selection to pi');
    await editor.waitForToast('No pi with the bridge is running');
    await editor.clickToastButton('Start pi');
    await editor.waitForTerminal('src/app.ts:10-12#', 40_000);
    await focusOn('terminal');
    assert.equal(sandbox.model.requests.length, 0);

    await editor.page.keyboard.type('what is this?\n');
    const text = await submitted('what is this?');
    assert.ok(
      text.includes(`path="src/app.ts" lines="10-12" language="typescript">\n${APP.slice(9, 12).join('\r\n')}\n<`),
      text,
    );
  });

  it('has default keys that work while the terminal has focus, and inserts at the cursor', async () => {
    await editor.page.keyboard.type('b');
    await editor.press('ArrowLeft');
    await editor.page.keyboard.type('a');
    // Keys and commands reach pi by different ways. The last key shows that pi has had them all.
    await editor.waitForTerminal(/^ab$/m);
    await editor.press('Control+k');
    await editor.press('l');
    await editor.waitForTerminal(/a \[src\/app\.ts:10-12#\w+\] b/);
    await editor.press('Control+k');
    await editor.press('Space');
    await editor.quickPick.pick('Editor: Save Draft');
    await eventually(async () => assert.doesNotMatch(await editor.terminalText(), /\] b/));
  });

  it('asks a question about the selection, and leaves what is typed in pi', async () => {
    await editor.command('Pi: Focus Terminal');
    await focusOn('terminal');
    await editor.page.keyboard.type('half typed');
    await editor.openFile('src/app.ts');
    await editor.selectLines(3, 3);
    await editor.contextMenu('Ask pi about selection');
    await eventually(async () => assert.equal(await editor.quickPick.title(), 'Ask pi about src/app.ts'));
    await editor.quickPick.type('Why three?\n');
    assert.match(await submitted('Why three?'), /lines="3".*\n\tconst line3 = 3;\n/);
    await editor.waitForTerminal(/Why three\?[^]*Reply[^]*half typed/);
    assert.equal(await editor.focusedPart(), 'editor');
  });

  it('asks before sending from a secret-looking file', async () => {
    await editor.openFile('.env');
    await editor.press('Control+a');
    await editor.press('Alt+1');
    const question = await editor.dialog();
    assert.match(question.text, /\.env may hold secrets/);
    await question.click('Cancel');
    await focusOn('editor');
    await editor.press('Alt+1');
    await (await editor.dialog()).click('Send');
    assert.match(await submitted('hunter2'), /^Explain \[\.env:1#/);
    assert.equal(sandbox.model.requests.length, 1);
  });

  it('sends either side of a git diff, labelled', async () => {
    await editor.openFile('notes.txt');
    await editor.command('Git: Open Changes');
    for (const [side, label] of [
      ['old', / source="git: /],
      ['new', /language="plaintext">/],
    ] as const) {
      await editor.waitForStatus('idle');
      await editor.page
        .locator('.monaco-diff-editor .view-lines .view-line', { hasText: `${side} side` })
        .first()
        .click();
      await editor.press('Control+a');
      await editor.command('Pi: Send selection to pi');
      await focusOn('terminal');
      await editor.waitForTerminal(/\[notes\.txt:1#\w+\] *\n─/);
      await editor.press('Enter');
      assert.match(await submitted(`${side} side`), label);
    }
  });

  it('sends a selection from the Output view', async () => {
    await editor.waitForStatus('idle');
    await editor.command('Output: Show Output Channels...');
    await editor.quickPick.type('Pi Palette');
    await editor.quickPick.pick('Pi Palette');
    await editor.page.locator('.part.panel .view-line', { hasText: 'Connected' }).click();
    await editor.press('Control+a');
    await editor.press('Alt+1');
    assert.match(await submitted('Connected to pi'), /name="Output".* source="Output view/);
  });

  it('sends the last real selection from a terminal that is shown as an editor tab', async () => {
    await editor.waitForStatus('idle');
    await editor.openFile('src/app.ts');
    await editor.selectLines(20, 21);
    await editor.command('Pi: Focus Terminal');
    await focusOn('terminal');
    await editor.command('Terminal: Move Terminal into Editor Area');
    await editor.page.locator('.part.editor .terminal-wrapper').click();
    await editor.press('Control+k');
    await editor.press('l');
    await editor.waitForTerminal('[src/app.ts:20-21#');
    assert.equal(await editor.page.locator('.editor-group-container').count(), 1);
  });
});
