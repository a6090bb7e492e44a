// Takes the documentation's pictures of the palette, from the packaged extension and a real pi.
import path from 'node:path';
import { ROOT, startEditor } from '../test/support';
import { createSample } from './demo/sample';

const image = (name: string) => path.join(ROOT, 'docs/images', `${name}.png`);

async function main() {
  const sandbox = await createSample();
  sandbox.env.PI_COMMAND_PALETTE_KEY = 'ctrl+alt+p';
  const settings = { 'workbench.colorTheme': 'Default Dark Modern', 'editor.minimap.enabled': false };
  const editor = await startEditor({ sandbox, settings });
  const { page, quickPick } = editor;
  await editor.openFile('src/app.ts');
  await editor.command('Pi: Start');
  await editor.waitForStatus('idle');
  await editor.command('Pi: Resume Session');
  await quickPick.pick('Shipping rules');
  await editor.waitForTerminal('From 5000 cents');
  await editor.command('Pi: Focus Terminal');
  await page.locator('.terminal-wrapper.active').click();
  await page.keyboard.type('Should an empty cart pay shipping in');
  await editor.openFile('src/app.ts');
  await editor.selectLines(19, 21);
  await editor.command('Pi: Send selection to pi');
  await editor.waitForTerminal('src/app.ts:19-21');
  await editor.clearToasts();

  await editor.command('Pi: Palette');
  await quickPick.waitForRow('Models');
  await page.mouse.move(0, 400);
  await page.screenshot({ path: image('palette') });
  await quickPick.close();

  await editor.command('View: Toggle Maximized Panel');
  await page.locator('.terminal-wrapper.active').click();
  await editor.press('Control+Alt+p');
  await editor.waitForTerminal('Drafts (0)');
  await page.locator('.terminal-wrapper.active').screenshot({ path: image('terminal') });
  await sandbox.dispose();
}

void main();
