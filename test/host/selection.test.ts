import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import * as vscode from 'vscode';
import { catalog } from '../../common/src/protocol/catalog';
import { looksSecret } from '../../common/src/storage/secrets';
import { originOf } from '../../extension/src/editor/origin';
import { type Pi, recordOf, Sandbox, until } from '../support';

const range = (...numbers: [number, number, number, number]) => new vscode.Selection(...numbers);

describe('what a selection sends', () => {
  let sandbox: Sandbox, pi: Pi;

  before(async () => {
    sandbox = await Sandbox.create({ home: os.homedir() });
    pi = await sandbox.startPi();
    await recordOf(sandbox, pi);
  });
  afterEach(() => vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor'));
  after(() => sandbox.dispose());

  const open = (file: string, content: string) =>
    vscode.window.showTextDocument(vscode.Uri.file(sandbox.write(file, content)));

  /** The attachment as the model got it, without the marker. */
  async function send(command = 'sendSelection'): Promise<string> {
    sandbox.model.reset();
    await vscode.commands.executeCommand(`piPalette.${command}`, { submit: true, deliverAs: 'followUp' });
    const text = (await sandbox.model.waitForRequest()).userTexts.at(-1)!;
    return text.slice(text.indexOf('<attachment')).replace(/ for="[^"]+"/g, '');
  }

  it('registers every command of the catalog', async () => {
    await vscode.extensions.getExtension('pi-palette.pi-palette')!.activate();
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      Object.keys(catalog).filter((id) => !registered.includes(`piPalette.${id}`)),
      [],
    );
  });

  it('does not count a line of which nothing is selected', async () => {
    (await open('a.txt', 'one\r\n\ttwo\r\nthree')).selection = range(0, 0, 2, 0);
    assert.equal(
      await send(),
      '<attachment path="a.txt" lines="1-2" language="plaintext">\none\r\n\ttwo\r\n\n</attachment>',
    );
  });

  it('refers to the file and line when nothing is selected', async () => {
    (await open('b.txt', 'one\ntwo')).selection = range(1, 1, 1, 1);
    assert.equal(await send(), '<attachment path="b.txt" lines="2" language="plaintext" />');
  });

  it('sends several cursors in the order of the file', async () => {
    (await open('c.txt', 'one\ntwo\nthree')).selections = [range(2, 5, 2, 0), range(1, 0, 1, 0), range(0, 0, 0, 3)];
    assert.match(
      await send(),
      /^<attachment [^>]*lines="1"[^>]*>\none\n<\/attachment>\n<attachment [^>]*lines="3"[^>]*>\nthree\n<\/attachment>$/,
    );
  });

  it('sends unsaved text, and says so', async () => {
    const editor = await open('d.txt', 'saved');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'un'));
    editor.selection = range(0, 0, 0, 7);
    const sent = send();
    await until(async () => {
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      return sandbox.read('d.txt') === 'unsaved';
    }, '"Save and send" to be chosen');
    assert.match(await sent, /path="d.txt".* source="unsaved changes in the editor">\nunsaved\n/);
  });

  it('sends an untitled file', async () => {
    const document = await vscode.workspace.openTextDocument({ content: 'print(1)', language: 'python' });
    (await vscode.window.showTextDocument(document)).selection = range(0, 0, 0, 8);
    assert.match(await send(), /name="Untitled-1" lines="1" language="python" source="untitled[^>]*>\nprint\(1\)\n/);
  });

  it('sends a notebook cell', async () => {
    const cell = (source: string) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });
    const file = sandbox.write(
      'n.ipynb',
      JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [cell('a = 1'), cell('b = 2')] }),
    );
    const notebook = await vscode.workspace.openNotebookDocument(vscode.Uri.file(file));
    await vscode.window.showNotebookDocument(notebook, { selections: [new vscode.NotebookRange(1, 2)] });
    const editor = await until(async () => {
      await vscode.commands.executeCommand('notebook.cell.edit');
      const active = vscode.window.activeTextEditor;
      return active?.document === notebook.cellAt(1).document && active;
    }, "the cell's editor");
    editor.selection = range(0, 0, 0, 5);
    assert.match(await send(), /path="n.ipynb" lines="1" language="python" source="notebook cell 2;[^>]*>\nb = 2\n/);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 5), '0'));
    await until(() => notebook.isDirty);
    // Submitting from the editor would first offer to save it.
    await vscode.commands.executeCommand('piPalette.sendSelection');
    await pi.waitForEditor(/n\.ipynb/);
    pi.keys('Enter');
    await sandbox.model.waitForRequest('source="notebook cell 2; the notebook has unsaved changes');
  });

  it('sends the change of an untracked file as its path', async () => {
    await open('nested/new.txt', 'New\n');
    execFileSync('git', ['init', '-q'], { cwd: sandbox.path('nested'), env: sandbox.env });
    const git = (await vscode.extensions.getExtension('vscode.git')!.activate()).getAPI(1);
    const repository = await until(() => git.openRepository(vscode.Uri.file(sandbox.path('nested'))), 'git');
    const sent = await send('sendChange');
    await vscode.commands.executeCommand('git.close', repository.rootUri);
    assert.equal(sent, '<attachment path="nested/new.txt" source="a new file that git does not track yet" />');
  });

  it('recognises a secret file that is shown under another scheme', async () => {
    const provider = vscode.workspace.registerTextDocumentContentProvider('past', {
      provideTextDocumentContent: () => 'x',
    });
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse('past:/home/.ssh/config'));
    provider.dispose();
    assert.ok(looksSecret({ ...originOf(document), parts: [{}] }));
  });

  it('sends nothing for 20,000 selected lines until asked, then only a marker goes to the editor', async () => {
    const content = Array.from({ length: 20_000 }, (_, index) => `line ${index} \x1b[201~\r`).join('\n') + '\nend';
    sandbox.model.reset();
    const editor = await open('big.txt', content);
    await vscode.commands.executeCommand('editor.action.selectAll');
    await until(() => !editor.selection.isEmpty);
    assert.equal(pi.editorText(), '');

    await vscode.commands.executeCommand('piPalette.sendSelection');
    await pi.waitForEditor(/^\[big\.txt:1-20001#\w+\]$/);
    assert.equal(sandbox.model.requests.length, 0);
    assert.equal(vscode.window.terminals.length + vscode.window.tabGroups.all.length, 1);
    pi.keys('Enter');
    assert.ok((await sandbox.model.waitForRequest()).userTexts.at(-1)!.includes(content));
  });
});
