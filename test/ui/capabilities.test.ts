import assert from 'node:assert/strict';
import { allBut, GLOBAL, offeredIn, readConfig, WORKSHOP } from '../pi/capabilities-fixtures';
import { type Editor, eventually, type Pi, Sandbox, startEditor } from '../support';

describe('Pi: Tools and Skills', () => {
  let sandbox: Sandbox, pi: Pi, editor: Editor;

  before(async () => {
    sandbox = await Sandbox.create(WORKSHOP);
    [pi, editor] = await Promise.all([sandbox.startPi(), startEditor({ sandbox })]);
    await editor.waitForStatus(/\bm1\b/);
  });
  after(() => sandbox.dispose());

  it('turns a tool and a skill off, saves that as a profile, applies it and deletes it', async () => {
    const { quickPick } = editor;
    await editor.command('Pi: Tools and Skills');
    await quickPick.pick('rollback: on');
    await quickPick.waitForRow('rollback: off');
    await quickPick.type('review');
    await eventually(async () => assert.deepEqual(await quickPick.labels(), ['review: on']));
    await editor.press('Enter');
    await quickPick.waitForRow('review: off');
    await quickPick.fill('');
    assert.match((await quickPick.waitForRow('Profiles')).description, /2 overrides · saves ~\d+ tokens/);
    await editor.screenshot('capabilities');

    await quickPick.clickTitleButton('Profiles');
    await quickPick.pick('Save as a new profile');
    await eventually(async () => assert.equal(await quickPick.title(), 'Name the profile'));
    await quickPick.type('lean\n');
    await quickPick.pick('Global');
    await quickPick.waitForRow('lean');
    await editor.screenshot('capability-profiles');
    await quickPick.pick('lean');
    await pi.waitFor('◈2 lean');
    pi.submit('Hello');
    assert.deepEqual(offeredIn(await sandbox.model.waitForRequest('Hello')), allBut('rollback', 'skill:review'));

    await editor.command('Pi: Tools and Skills');
    await quickPick.pick('Profiles');
    await quickPick.clickRowButton('lean', 'Delete');
    const dialog = await editor.dialog();
    assert.match(dialog.text, /Delete the global profile lean\?/);
    await dialog.click('Delete');
    await eventually(async () =>
      assert.deepEqual(await quickPick.labels(), ['Save as a new profile…', 'Choose the default…']),
    );
    assert.deepEqual(readConfig(sandbox, GLOBAL), {});
  });
});
