import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, Client, type Editor, eventually, type Linked, startEditor, startLinked, until } from '../support';
import { fixture } from '../support/dialogs';
import { bash, edit, git, startRun, toolResults, write } from '../support/review';

const CART = `\ufeffexport interface Item {
  price: number;
  quantity: number;
}

export function total(items: Item[]): number {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  return sum;
}
`.replaceAll('\n', '\r\n');
const CART_TEST = `import assert from 'node:assert/strict';
import { total } from './cart';

const pens = { price: 3, quantity: 2 };
assert.equal(total([pens]), 6);
`;

describe('Reviewing and approving edits in VS Code', () => {
  let linked: Linked, editor: Editor;
  const texts = async (selector: string) =>
    (await editor.page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
  const tabs = () => texts('.tab .label-name');
  const proposal = () => editor.page.locator('.monaco-editor[data-uri^="pi-palette-proposal"][data-uri$="after"]');
  const clickStatus = (text: string) => editor.page.locator('.statusbar-item', { hasText: text }).click();
  const clickTitle = (name: string) => editor.page.locator('.editor-actions').getByLabel(name).click();
  const closeAll = () => editor.command('View: Close All Editors');
  const idle = () => linked.client.waitForState({ activity: 'idle' });

  before(async () => {
    const files = { 'src/cart.ts': CART, 'CHANGELOG.md': '# Changes\n', 'notes.txt': 'one\n', 'logo.bin': '\0' };
    linked = await startLinked('new', { files, extensions: [fixture('dialogs')] });
    for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(linked.sandbox, ...step);
    const settings = {
      'workbench.colorTheme': 'Dark Modern',
      'diffEditor.useInlineViewWhenSpaceIsLimited': false,
      'typescript.tsserver.useSyntaxServer': 'always',
      'files.autoSave': 'afterDelay',
      'files.autoSaveDelay': 50,
      '[markdown]': { 'files.encoding': 'windows1252' },
      '[plaintext]': { 'files.autoSave': 'off' },
    };
    editor = await startEditor({ sandbox: linked.sandbox, settings });
    await editor.waitForStatus('idle');
  });
  beforeEach(() => linked.sandbox.model.reset());
  after(() => linked.sandbox.dispose());

  it('counts the changes of a run, tells of its end, and shows them in the multi-file diff', async () => {
    assert.doesNotMatch(await editor.statusBar(), /changed/);
    await editor.openFile('src/cart.ts');
    await startRun(linked, 'Count quantities in the total', [
      edit('src/cart.ts', 'item.price;', 'item.price * item.quantity;'),
      write('src/cart.test.ts', CART_TEST),
      bash("printf '\\n- The total counts quantities.\\n' >> CHANGELOG.md; echo x >> logo.bin"),
    ]);
    await editor.waitForToast(/has finished: 4 files changed/);
    await editor.clearToasts();
    await clickStatus('4 files changed');
    await eventually(async () => {
      const headers = await texts('.multiDiffEntry:visible .header');
      assert.match(headers.join('|'), /cart.test.ts.*\|cart.ts.*\|CHANGELOG.md.*changed by a command or by you/);
      const cart = editor.page.locator('.multiDiffEntry:visible', { hasText: 'cart.ts' });
      assert.equal(await cart.locator('.editor.original .line-delete').count(), 1);
      assert.match((await texts('.multiDiffEntry .view-lines')).join(), /item.price \* item.quantity/);
    });
    await editor.screenshot('review');
  });

  it("reverts the run from the diff's title, after asking, and undoes that", async () => {
    const { sandbox } = linked;
    await clickTitle('Revert Run');
    const dialog = await editor.dialog();
    assert.match(dialog.text, /Revert 2 files[^]*cart.test.ts is deleted[^]*2 files changed by a command/);
    await editor.screenshot('review-revert');
    await dialog.click('Revert');
    await editor.waitForStatus('2 files changed');
    assert.equal(sandbox.read('src/cart.ts'), CART);
    assert.ok(!fs.existsSync(sandbox.path('src/cart.test.ts')));
    await editor.command('Pi: Undo Revert');
    await editor.waitForStatus('4 files changed');
    assert.equal(sandbox.read('src/cart.test.ts'), CART_TEST);
    await closeAll();
  });

  it('warns when pi edits a file with unsaved changes, which then no surface can revert', async () => {
    await editor.openFile('notes.txt');
    await editor.page.keyboard.type('mine ');
    await editor.page.locator('.tab.dirty').waitFor();
    await startRun(linked, 'Touch the notes', [edit('notes.txt', 'one', 'two')]);
    await editor.waitForToast('pi changed notes.txt on disk, and you have unsaved changes');
    await editor.waitForStatus('1 file changed');
    assert.equal(await editor.focusedPart(), 'editor');
    await assert.rejects(linked.client.run('revertRun'), /notes.txt has unsaved changes in VS Code/);
    await editor.command('File: Revert File');
  });

  it('opens an earlier run from the list', async () => {
    await editor.command('Pi: Review Earlier Run');
    await editor.quickPick.waitForRow('Touch the notes');
    await editor.screenshot('review-runs');
    await editor.quickPick.pick('Count quantities in the total');
    await until(async () => (await tabs()).some((tab) => tab.startsWith('Run 1: Count quantities')));
    await editor.page.locator('.multiDiffEntry .monaco-editor.focused').waitFor();
    await closeAll();
    await editor.clearToasts();
  });

  it('shows a proposal without taking the keys, and opens a rejected new file again', async () => {
    const { sandbox } = linked;
    sandbox.write('~/.pi/palette/settings.json', '{ "approveEdits": true }');
    await editor.openFile('CHANGELOG.md');
    await startRun(linked, 'Add a file', [write('new.md', 'First try\n')], [write('new.md', 'Second try, café\n')]);
    await proposal().getByText('First try').waitFor();
    await editor.page.keyboard.type('Still here ');
    await until(() => sandbox.read('CHANGELOG.md').startsWith('Still here '));
    await editor.screenshot('review-approval');

    await clickStatus('Reject');
    await editor.quickPick.type('Try harder\n');
    await proposal().getByText('Second try').waitFor();
    assert.match(toolResults(sandbox).at(-1)!, /Try harder/);
    assert.ok(!fs.existsSync(sandbox.path('new.md')));
  });

  it('takes no save for approval, and writes the edited text on Accept', async () => {
    const { sandbox } = linked;
    await clickStatus('pi proposes new.md');
    await proposal().and(editor.page.locator('.focused')).waitFor();
    await editor.page.keyboard.insertText('Mine. ');
    await proposal().getByText('Mine.').waitFor();
    await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });
    assert.equal(linked.client.state.activity, 'waiting');
    assert.ok(!fs.existsSync(sandbox.path('new.md')));
    await clickTitle('Accept Proposed Edit');
    await idle();
    assert.equal(sandbox.read('new.md'), 'Mine. Second try, café\n');
    await eventually(async () => assert.deepEqual(await tabs(), ['CHANGELOG.md']));
  });

  it('asks again after a reload, and keeps edits to a proposal that the terminal has answered', async () => {
    const { sandbox, pi } = linked;
    await closeAll();
    await startRun(linked, 'Rename', [edit('src/cart.ts', 'function total', 'function sum')]);
    await clickStatus('pi proposes cart.ts');
    await proposal().and(editor.page.locator('.focused')).waitFor();
    await eventually(async () => assert.equal(await proposal().locator('.line-insert').count(), 1));
    await editor.page.keyboard.insertText('/* mine */ ');
    await proposal().getByText('mine').waitFor();
    await editor.command('File: Save');
    await editor.page.locator('.tab.dirty').waitFor({ state: 'detached' });
    await editor.reload();
    await editor.waitForStatus('pi proposes cart.ts');
    await proposal().getByText('mine').waitFor();
    await pi.answer('Enter');
    await editor.waitForToast('Your version of cart.ts was not written');
    await editor.page.locator('.monaco-editor[data-uri^="untitled"]').getByText('mine').waitFor();
    await idle();
    assert.match(sandbox.read('src/cart.ts'), /^\ufeffexport interface Item \{\r\n[^]*function sum/);
  });

  it('brings unsaved changes to a proposal back in place after a reload', async () => {
    await editor.command('View: Revert and Close Editor');
    await closeAll();
    await startRun(linked, 'Note', [write('kept.txt', 'Theirs\n')]);
    await clickStatus('pi proposes kept.txt');
    await proposal().and(editor.page.locator('.focused')).waitFor();
    await editor.page.keyboard.insertText('Unsaved. ');
    await editor.page.locator('.tab.dirty', { hasText: 'kept.txt' }).waitFor();
    await editor.reloadOnceBackedUp();
    await proposal().getByText('Unsaved.').waitFor();
    await clickStatus('Accept');
    await idle();
    assert.equal(linked.sandbox.read('kept.txt'), 'Unsaved. Theirs\n');
    await eventually(async () => assert.deepEqual(await tabs(), []));
  });

  it('leaves the focus in the terminal that the user is in, and gives no notice there', async () => {
    const { sandbox } = linked;
    await editor.clearToasts();
    await editor.newTerminal(`pi -e '${BRIDGE}'`);
    await editor.waitForTerminal('m1', 40_000);
    await editor.waitForStatus('idle · 0%');
    sandbox.model.next({ toolCalls: [write('one.md', 'Here\n'), write('two.md', 'There\n')] });
    await editor.page.keyboard.type('Go\n');
    for (const text of ['Here', 'There']) {
      await proposal().getByText(text, { exact: true }).waitFor();
      assert.equal(await editor.focusedPart(), 'terminal');
      await editor.screenshot('review-terminal');
      await editor.waitForTerminal(`Approve this write of ${text === 'Here' ? 'one' : 'two'}.md`);
      await editor.waitForTerminal(/^(?![^]*until you pause)/);
      await editor.press('Enter');
    }
    await editor.waitForStatus('2 files changed');
    assert.deepEqual([await editor.toasts(), await editor.focusedPart()], [[], 'terminal']);
    await editor.command('Terminal: Kill All Terminals');
    await editor.waitForStatus('1 file changed');
  });

  it('tells of a pi that waits, but nothing of a pi in another project, until notices are turned off', async () => {
    const { sandbox } = linked;
    const pi = await sandbox.startPi({ cwd: '~/elsewhere' });
    const stranger = { sandbox, client: await Client.connect(sandbox, pi) };
    await startRun(stranger, 'Elsewhere', [write('far.md', 'x\n')]);
    await pi.waitFor('Approve this write');
    await linked.client.run('run', { command: '/choose' });
    await editor.waitForToast('is waiting for you');
    assert.doesNotMatch([await editor.toasts(), await tabs(), await editor.statusBar()].join(), /elsewhere|far\.md/);

    await editor.clickToastButton('Turn Off');
    await editor.page.locator('.notification-toast').waitFor({ state: 'detached' });
    const profile = fs.readdirSync(sandbox.root).find((name) => name.startsWith('code-'));
    await until(() => sandbox.read(`${sandbox.root}/${profile}/User/settings.json`).includes('notifyOutOfSight'));
    await linked.pi.answer('Enter');
    await idle();
    await startRun(linked, 'Quietly', [bash('echo a > a.txt; echo b > b.txt')]);
    await editor.waitForStatus('2 files changed');
    assert.deepEqual(await editor.toasts(), []);
  });
});
