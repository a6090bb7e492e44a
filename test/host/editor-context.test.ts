import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import * as vscode from 'vscode';
import { Client, type Pi, recordOf, Sandbox, until } from '../support';
import { edit } from '../support/review';

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
  'lib.ts': '/** Adds up. */\nexport function total(a: number) {\n  return a + 1;\n}\nexport const other = 2;\n',
  'app.ts': "import { total } from './lib';\nconst subtotal: string = total(1);\nconsole.log(subtotal, other);\n",
  'messy.json': '{"a":1}',
  '.env': 'TOKEN=hunter2\n',
  '~/.pi/palette/settings.json': '{ "editorContext": true, "vscodeTool": true }',
};

describe('the editor opt-ins in a real window', () => {
  let sandbox: Sandbox;
  let pi: Pi;
  let turns = 0;

  const show = (file: string, selection?: vscode.Range) =>
    vscode.window.showTextDocument(vscode.Uri.file(sandbox.path(file)), { selection, preview: false });
  const ask = async (text: string, to = pi) => {
    const answer = `Done ${++turns}.`;
    sandbox.model.next({ text: answer });
    to.submit(text);
    await to.waitFor(answer, 30_000);
    return sandbox.model.requests.at(-1)!;
  };
  const tool = async (args: object): Promise<string> => {
    sandbox.model.next({ toolCalls: [{ name: 'vscode', arguments: args }] });
    return (await ask('Use the tool')).body.messages.at(-1).content;
  };

  before(async () => {
    sandbox = await Sandbox.create({ home: os.homedir(), files: FILES });
    await vscode.extensions.getExtension('pi-palette.pi-palette')!.activate();
    const { document } = await show('app.ts');
    pi = await sandbox.startPi();
    await pi.waitFor('Editor context: app.ts');
    await until(() => vscode.languages.getDiagnostics(document.uri).length >= 2, 'TypeScript', 50_000);
  });
  after(async () => {
    await vscode.commands.executeCommand('workbench.action.files.saveAll');
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    fs.rmSync(sandbox.path('~/.pi/palette/settings.json'));
    await sandbox.dispose();
  });

  it('sends the selection with a prompt, and nothing of a secret file', async () => {
    await show('lib.ts', new vscode.Range(1, 0, 3, 0));
    await pi.waitFor('Editor context: lib.ts:2-3');
    const selected = 'export function total(a: number) {\n  return a + 1;\n';
    const opening = '<attachment for="editor context" path="lib.ts" lines="2-3" language="typescript">';
    assert.equal((await ask('This?')).userTexts.at(-1), `This?\n${opening}\n${selected}\n</attachment>`);
    assert.equal(
      await tool({ op: 'state' }),
      `Active: lib.ts, line 4\nOpen: app.ts\nOpen: lib.ts\nSelected, lines 2-3:\n${selected.trimEnd()}`,
    );

    await show('.env', new vscode.Range(0, 0, 1, 0));
    await until(() => !pi.screen().includes('Editor context'), 'the footer to clear');
    assert.equal(await tool({ op: 'state' }), 'No active file.\nOpen: app.ts\nOpen: lib.ts');
    assert.match(await tool({ op: 'hover', path: '.env', line: 1, symbol: 'x' }), /may hold secrets/);
    assert.ok(!sandbox.model.requests.some(({ raw }) => raw.includes('hunter2')));
    await show('app.ts');
  });

  it('reports diagnostics, definitions, references, hovers and symbols', async () => {
    const total = { path: 'app.ts', line: 2, symbol: 'total' };
    assert.match(
      await tool({ op: 'diagnostics' }),
      /^app\.ts:2:7 error ts\(2322\): Type 'number'.*\napp\.ts:3:23 error/,
    );
    assert.equal(await tool({ op: 'definition', ...total }), 'lib.ts:2: export function total(a: number) {');
    assert.deepEqual((await tool({ op: 'references', ...total })).match(/^\S+/gm)?.sort(), [
      'app.ts:1:',
      'app.ts:2:',
      'lib.ts:2:',
    ]);
    assert.match(await tool({ op: 'hover', ...total }), /total\(a: number\): number[^]*Adds up/);
    assert.equal(await tool({ op: 'symbols', path: 'lib.ts' }), '2: function total\n5: variable other');
    assert.match(await tool({ op: 'symbols', symbol: 'total' }), /^lib\.ts:2: function total/m);
  });

  it('names the cause of a bad call', async () => {
    assert.match(await tool({ op: 'hover', path: 'app.ts', symbol: 'total' }), /hover needs "line"/);
    assert.match(
      await tool({ op: 'hover', path: 'app.ts', line: 3, symbol: 'nope' }),
      /not on line 3, which reads: console/,
    );
    assert.match(await tool({ op: 'open', path: 'gone.ts' }), /gone\.ts does not exist/);
    assert.match(await tool({ op: 'format', path: '../.bashrc' }), /outside the VS Code workspace/);
  });

  it("applies a code action and a rename, and saves the user's changes only when told to", async () => {
    const at = { op: 'actions', path: 'app.ts', line: 3, symbol: 'other' };
    const titles = (await tool(at)).split('\n');
    assert.ok(!titles.includes('Fix with pi'));
    assert.equal(await tool({ ...at, to: titles.find((title) => title.includes('import from')) }), 'Changed app.ts');
    assert.match(sandbox.read('app.ts'), /import \{ other, total \}/);

    const editor = await show('app.ts');
    await editor.edit((edit) => edit.insert(new vscode.Position(3, 0), '// mine\n'));
    const renamed = await tool({ op: 'rename', path: 'lib.ts', line: 2, symbol: 'total', to: 'sum' });
    assert.deepEqual(renamed.split('\n').sort(), [
      "Changed app.ts, not saved: it has the user's unsaved changes",
      'Changed lib.ts',
    ]);
    assert.match(sandbox.read('lib.ts'), /function sum/);
    assert.doesNotMatch(sandbox.read('app.ts'), /mine/);
    assert.equal(await tool({ op: 'save', path: 'app.ts' }), 'Saved app.ts');
    assert.match(sandbox.read('app.ts'), /sum\(1\)[^]*\/\/ mine/);
  });

  it('renames after an edit of the same answer, in what that edit wrote', async () => {
    await show('lib.ts');
    const grown = edit('lib.ts', 'export function sum', 'export const twice = () => sum(2);\nexport function sum');
    const rename = { name: 'vscode', arguments: { op: 'rename', path: 'lib.ts', line: 3, symbol: 'sum', to: 'add' } };
    sandbox.model.next({ toolCalls: [grown, rename] });
    await ask('Edit and rename');
    assert.match(sandbox.read('lib.ts'), /twice = \(\) => add\(2\);\nexport function add\(/);
    assert.match(sandbox.read('app.ts'), /add\(1\)/);
  });

  it('opens a file beside the active one without taking focus, and formats it', async () => {
    await show('app.ts');
    assert.equal(await tool({ op: 'open', path: 'messy.json', line: 1 }), 'Opened messy.json');
    const visible = vscode.window.visibleTextEditors.map(({ document }) => document.fileName).sort();
    assert.deepEqual(visible, [sandbox.path('app.ts'), sandbox.path('messy.json')]);
    assert.equal(vscode.window.activeTextEditor?.document.fileName, sandbox.path('app.ts'));
    await until(async () => (await tool({ op: 'format', path: 'messy.json' })) === 'Changed messy.json');
    assert.equal(sandbox.read('messy.json'), '{\n    "a": 1\n}');
  });

  it("counts the tool's edits as pi's own, so that their run can be reverted", async () => {
    const client = await Client.connect(sandbox, pi);
    await client.waitForState({ activity: 'idle' });
    assert.match((await client.answer('yes').run('revertRun')).message!, /^Reverted messy\.json/);
    assert.equal(sandbox.read('messy.json'), FILES['messy.json']);
    client.link.channel.close();
  });

  it('gives up on a language server that never answers', async () => {
    const stuck = vscode.languages.registerHoverProvider('json', { provideHover: () => new Promise(() => {}) });
    const result = await tool({ op: 'hover', path: 'messy.json', line: 1, symbol: '{' }).finally(() => stuck.dispose());
    assert.match(result, /no answer in 15 s/);
  });

  it("gives nothing to a pi in another folder, even when it is the window's target", async () => {
    await pi.stop();
    const elsewhere = await sandbox.startPi({ cwd: '~/elsewhere' });
    await recordOf(sandbox, elsewhere);
    let sent = false;
    const sending = vscode.commands.executeCommand('piPalette.send', { text: 'Chosen' }).then(() => (sent = true));
    await until(async () => {
      await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
      return sent;
    }, 'the only pi to be chosen');
    await sending;
    await elsewhere.waitFor(/Reply \d+/);
    await show('lib.ts');
    const { userTexts, body } = await ask('Anything?', elsewhere);
    assert.deepEqual(userTexts, ['Chosen', 'Anything?']);
    assert.ok(!body.tools.some((offered: any) => offered.function.name === 'vscode'));
  });
});
