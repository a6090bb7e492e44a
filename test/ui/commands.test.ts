import assert from 'node:assert/strict';
import { draftTexts, type Editor, eventually, type Pi, recordOf, Sandbox, startEditor } from '../support';

const KEYS = [
  { key: 'alt+1', command: 'piPalette.models', args: { model: 'mock/m2' } },
  { key: 'alt+2', command: 'piPalette.models', args: { model: 'mock/nope' } },
  { key: 'alt+3', command: 'piPalette.thinking', args: { level: 'lots' } },
  { key: 'alt+4', command: 'piPalette.sessions', args: { query: 'login' } },
  { key: 'alt+5', command: 'piPalette.send', args: { text: 'from a key' } },
  { key: 'alt+6', command: 'piPalette.compact', args: { instructions: 'Keep the file names' } },
];
const HALF = 'Half a prompt\nover two lines';

describe('commands, against a pi in an outside terminal', () => {
  let sandbox: Sandbox, editor: Editor, pi: Pi;
  const day = 86_400_000;

  before(async () => {
    sandbox = await Sandbox.create();
    sandbox.writeSession({
      name: 'Checkout $(bug) [x](command:a)',
      messages: ['a', 'Checkout answer', 'c', 'd'],
      modified: Date.now() - day,
    });
    sandbox.writeSession({ messages: ['Why is login slow?', 'Login answer'], modified: Date.now() - 3 * day });
    pi = await sandbox.startPi();
    editor = await startEditor({ sandbox, keybindings: KEYS });
    pi.paste(HALF);
    await editor.waitForStatus('m1 · idle · 0%');
  });
  afterEach('the half prompt is still there', () => pi.waitForEditor(HALF));
  after(() => sandbox.dispose());

  async function startRun(text: string) {
    const held = sandbox.model.hold();
    await editor.command('Pi: Send Message');
    await eventually(async () => assert.equal(await editor.quickPick.title(), 'Send to pi'));
    await editor.quickPick.type(`${text}\n`);
    await held.started();
    await editor.waitForStatus('working');
    return held;
  }

  it('switches the model, with scoped models on top while typing', async () => {
    const { quickPick } = editor;
    await editor.command('Pi: Switch Model');
    assert.match((await quickPick.waitForRow('★ mock/m1')).description, /current/);
    await quickPick.type('mi');
    await eventually(async () => assert.deepEqual(await quickPick.labels(), ['mock/beta-mini']));
    // VS Code's own ranking would put the label that starts with the query first.
    await quickPick.fill('mock/m');
    await eventually(async () => {
      const rows = await quickPick.rows();
      assert.deepEqual(
        rows.slice(0, 3).map((row) => row.separator),
        ['Scoped', '', 'Other models'],
      );
    });
    await quickPick.clickRowButton('mock/m3', /Save as default/);
    await editor.waitForToast("mock/m3 is now pi's default");
    assert.equal(JSON.parse(sandbox.read('~/.pi/agent/settings.json')).defaultModel, 'm3');

    await quickPick.input.focus();
    await quickPick.fill('');
    await quickPick.type('alpha\n');
    await editor.waitForStatus('alpha-large');
    await pi.waitFor('alpha-large');
  });

  it('takes arguments from a keybinding, and names the cause when they are bad', async () => {
    await editor.press('Alt+1');
    await editor.waitForStatus('m2');
    await editor.press('Alt+2');
    await editor.waitForToast('Unknown model "mock/nope"');
    await editor.press('Alt+3');
    await editor.waitForToast(/Bad arguments for piPalette\.thinking: "level".*"lots"/);
  });

  it('sets the thinking level', async () => {
    await editor.command('Pi: Set Thinking Level');
    await editor.quickPick.pick('high');
    await pi.waitFor(/m2 • high/);
    await editor.press('Alt+5');
    const { body } = await sandbox.model.waitForRequest('from a key');
    assert.deepEqual([body.model, body.reasoning_effort], ['m2', 'high']);
    await editor.waitForToast('Delivered to pi.');
  });

  it('resumes a session, whose name stays text', async () => {
    await editor.waitForStatus('idle');
    await editor.command('Pi: Resume Session');
    const row = await editor.quickPick.waitForRow('Checkout');
    assert.equal(row.label.replaceAll('\u200b', ''), 'Checkout $(bug) [x](command:a)');
    assert.equal(row.description, '1d ago · 4 messages');
    assert.match((await editor.quickPick.rows())[0].description, /current/);
    await editor.quickPick.pick('Checkout');
    await pi.waitFor('Checkout answer');
    await editor.waitForToast('Resumed "Checkout');
    assert.equal(await editor.page.locator('.notification-toast a[href^="command:"]').count(), 0);
  });

  it('parks and restores the prompt', async () => {
    await editor.command('Pi: Save Draft');
    await pi.waitForEditor('');
    assert.deepEqual(draftTexts(sandbox), [HALF]);
    await editor.command('Pi: Restore Latest Draft');
  });

  it('compacts with progress, and reports the result or the failure', async () => {
    sandbox.model.next({ status: 400, error: 'quota used up' });
    await editor.command('Pi: Compact Conversation');
    await editor.waitForToast(/Compaction did not finish.*quota used up/);

    const held = sandbox.model.hold();
    await editor.press('Alt+6');
    await editor.waitForToast('Compacting the conversation');
    await editor.waitForStatus('compacting');
    assert.match((await held.started()).raw, /Keep the file names/);
    held.release();
    await editor.waitForToast('Compacted the conversation');
  });

  it('opens the session list with a query from a key', async () => {
    await editor.press('Alt+4');
    await eventually(async () => assert.deepEqual(await editor.quickPick.labels(), ['Why is login slow?']));
    await editor.press('Enter');
    await pi.waitFor('Login answer');
  });

  it('queues a message while pi works, and Stop turns it into a draft', async () => {
    const request = await (await startRun('long job')).started();
    await editor.command('Pi: Send Message');
    await eventually(async () => assert.equal(await editor.quickPick.title(), 'Send to pi'));
    await editor.quickPick.type('afterwards\n');
    await editor.quickPick.pick('Follow up');
    await editor.waitForToast('Queued');
    await pi.waitFor('Follow-up: afterwards');
    await editor.command('Pi: Stop');
    await editor.waitForToast('Stopped pi.');
    await eventually(() => assert.ok(request.aborted));
    assert.deepEqual(draftTexts(sandbox), ['afterwards']);
  });

  it('starts a new session when pi has finished, or at once', async () => {
    const sessionId = async () => (await recordOf(sandbox, pi)).sessionId;
    const first = await sessionId();
    const held = await startRun('finish this');
    await editor.command('Pi: New Session');
    await editor.quickPick.pick('When finished');
    await editor.waitForToast('waiting for pi to finish');
    assert.equal(await sessionId(), first);
    held.release();
    await editor.waitForToast('Started a new session.');
    const second = await sessionId();
    assert.notEqual(second, first);

    await startRun('never mind');
    await editor.command('Pi: New Session');
    await editor.quickPick.pick('Stop and do it now');
    await eventually(async () => assert.notEqual(await sessionId(), second));
    assert.deepEqual(sandbox.model.userTexts(), ['never mind']);
  });

  it('goes back with Backspace, but not while the key is held', async () => {
    const { quickPick, page } = editor;
    await page.locator('.statusbar-item', { hasText: 'idle' }).click();
    await quickPick.waitForRow('Session: New');
    await quickPick.type('models');
    await eventually(async () => assert.equal((await quickPick.labels())[0], 'Models'));
    await editor.press('Enter');
    await quickPick.waitForRow('★ mock/m1');
    await quickPick.type('alp');
    await page.evaluate(`(async () => {
      for (let repeat = 0; repeat < 15; repeat++) {
        const key = new KeyboardEvent('keydown', { key: 'Backspace', code: 'Backspace', keyCode: 8, bubbles: true, cancelable: true });
        if (document.activeElement.dispatchEvent(key)) document.execCommand('delete');
        await new Promise((resolve) => setTimeout(resolve, 30));
      }
    })()`);
    await quickPick.waitForRow('mock/zeta-m1');
    assert.equal(await quickPick.title(), 'Pi › Models');
    await eventually(async () => {
      await editor.press('Backspace');
      await eventually(async () => assert.equal(await quickPick.title(), 'Pi'), 'the root page', 1500);
    });
    assert.equal(await quickPick.value(), 'models');
    await quickPick.close();
  });

  it('says that pi is outside the window, and opens no panel', async () => {
    await editor.command('Pi: Focus Terminal');
    await editor.waitForToast("runs outside this window's terminals");
    assert.equal(await editor.page.locator('.part.panel').isVisible(), false);
  });

  it('completes arguments in keybindings.json', async () => {
    await editor.command('Preferences: Open Keyboard Shortcuts (JSON)');
    const line = editor.page.locator('.view-line', { hasText: 'lots' });
    await line.click();
    await editor.press('End');
    for (let left = '"lots"'.length; left > 0; left--) await editor.press('Backspace');
    await eventually(async () => {
      await editor.press('Control+Space');
      await editor.page.locator('.suggest-widget').getByText('xhigh').first().waitFor({ timeout: 1500 });
    });
  });
});
