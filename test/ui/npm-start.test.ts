import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { hasCodeServer } from '../../scripts/setup/tools.mjs';
import { ROOT, until } from '../support';
import { startBrowser } from '../support/editor/browser';
import { Editor } from '../support/editor/editor';

describe('npm start', () => {
  let start: ChildProcess;
  let output = '';
  let editor: Editor;
  let closeBrowser: (() => Promise<void>) | undefined;

  const printed = async (pattern: RegExp) => {
    const match = await until(
      () => pattern.exec(output),
      () => `${pattern} in:\n${output}`,
      60_000,
    );
    return match[1];
  };

  async function logIn() {
    const [url, password] = [await printed(/Open: +(http:\/\/127\.0\.0\.1:\d+\/)/), await printed(/Password: (\S+)/)];
    const browser = await startBrowser();
    closeBrowser = browser.stop;
    const page = await browser.context.newPage();
    await page.goto(url);
    assert.match(page.url(), /\/login/);
    await page.locator('input[type=password]').fill(password);
    await page.keyboard.press('Enter');
    return page;
  }

  async function attachToDesktop() {
    const { chromium } = await import('playwright-core');
    const browser = await chromium.connectOverCDP(await printed(/DevTools listening on (\S+)/));
    const page = await until(() => browser.contexts()[0].pages()[0], 'the window');
    closeBrowser = () => page.close();
    return page;
  }

  before(async () => {
    // Other test files are using dist/, so this run must not rebuild it.
    const flags = hasCodeServer() ? ['--browser'] : ['--verbose', '--remote-debugging-port=0'];
    start = spawn('node', ['scripts/start.mjs', '--no-build', ...flags], { cwd: ROOT });
    for (const stream of [start.stdout, start.stderr]) stream?.on('data', (chunk) => (output += chunk));
    editor = await new Editor(await (hasCodeServer() ? logIn() : attachToDesktop())).ready();
  });

  after(async () => {
    start.kill();
    await closeBrowser?.();
  });

  it('opens the sample file, with pi in the terminal and connected', async () => {
    await editor.waitForTerminal(/~\/project[^]*\bm1\b/, 60_000);
    await editor.waitForStatus(/\bm1\b/);
    assert.match(await editor.page.title(), /app\.ts/);
  });

  it('answers a prompt without a key', async () => {
    await editor.page.locator('.terminal-wrapper.active').click();
    await editor.page.keyboard.type('hello there\n');
    await editor.waitForTerminal(/This is the scripted model m1[^]*hello there/);
    await editor.screenshot('npm-start');
  });

  it('deletes its files on Ctrl+C', async () => {
    const uri = await editor.page.locator('.editor-instance .monaco-editor').first().getAttribute('data-uri');
    const root = path.resolve(new URL(String(uri)).pathname, '../../../..');
    assert.ok(fs.existsSync(path.join(root, 'home/project/src/app.ts')));
    start.kill('SIGINT');
    await once(start, 'exit');
    assert.equal(fs.existsSync(root), false);
  });
});
