import path from 'node:path';
import type { Page } from 'playwright-core';
import { RESULTS } from '../paths';
import { matches, type Pattern, until, untilText } from '../until';
import { QuickPick } from './quick-pick';

interface Application {
  openWindow(workspace: string | null): Promise<Editor>;
  stop(): Promise<void>;
}

const PARTS = {
  quickPick: '.quick-input-widget',
  dialog: '.monaco-dialog-box',
  terminal: '.terminal-wrapper',
  editor: '.part.editor',
  sidebar: '.part.sidebar',
  panel: '.part.panel',
};

/** One VS Code window, driven by keyboard and mouse. */
export class Editor {
  static readonly open = new Set<Editor>();
  readonly quickPick: QuickPick;

  constructor(
    readonly page: Page,
    private readonly application?: Application,
  ) {
    this.quickPick = new QuickPick(page);
    Editor.open.add(this);
    page.on('close', () => Editor.open.delete(this));
  }

  /** Waits for our status bar item, which means that the extension is active. */
  async ready(): Promise<this> {
    await this.page.locator('.statusbar-item[id$="piPalette.status"]').waitFor({ timeout: 100_000 });
    return this;
  }

  press(keys: string): Promise<void> {
    return this.page.keyboard.press(keys);
  }

  /** Runs a command by its whole title in the Command Palette, such as "Pi: Switch Model". */
  command(title: string): Promise<void> {
    return this.quickOpen(`>${title}`, title);
  }

  async openFile(file: string): Promise<void> {
    await this.quickOpen(file, path.basename(file));
    await this.page
      .locator(`.editor-instance .monaco-editor.focused[data-uri$="${encodeURI(path.basename(file))}"]`)
      .waitFor();
  }

  async goToLine(line: number): Promise<void> {
    await this.press('F1');
    await this.quickPick.fill(`:${line}`);
    await this.quickPick.waitForRow(new RegExp(`line ${line}\\b`));
    await this.press('Enter');
    await this.quickPick.hidden();
  }

  /** From the start of line `first` to the end of line `last`, without its line break. */
  async selectLines(first: number, last: number): Promise<void> {
    await this.goToLine(first);
    for (let line = first; line < last; line++) await this.press('Shift+ArrowDown');
    await this.press('Shift+End');
  }

  /** Opens the menu by keyboard: a right click outside the selection would drop it. */
  async contextMenu(title: string): Promise<void> {
    await this.press('Shift+F10');
    const item = this.page.getByRole('menuitem').filter({ has: this.page.getByText(title, { exact: true }) });
    // A menu ignores a button released in its first 100 ms.
    await item.click({ delay: 200 });
  }

  toasts(): Promise<string[]> {
    return this.page.locator('.notification-toast .notification-list-item-message').allInnerTexts();
  }

  /** VS Code shows no fourth toast within 800 ms, but still announces it to screen readers. */
  waitForToast(pattern: Pattern): Promise<string> {
    const announced = async () => {
      const alerts = await this.page.locator('.monaco-alert').allTextContents();
      return alerts.flatMap((text) => /^(?:Info|Warning|Error): ([^]*)/.exec(text)?.[1] ?? []);
    };
    const withheldAfter = Date.now() + 1000;
    return until(
      async () =>
        [...(await this.toasts()), ...(Date.now() > withheldAfter ? await announced() : [])].find((text) =>
          matches(text, pattern),
        ),
      async () => `a notification with ${pattern} among ${JSON.stringify(await this.toasts())}`,
    );
  }

  clickToastButton(name: string): Promise<void> {
    return this.page.locator('.notification-toast').getByRole('button', { name, exact: true }).first().click();
  }

  clearToasts(): Promise<void> {
    return this.command('Notifications: Clear All Notifications');
  }

  /** Waits for a modal dialog. */
  async dialog() {
    const box = this.page.locator(PARTS.dialog);
    const text = await box.locator('.dialog-message-container').innerText();
    const buttons = box.locator('.dialog-buttons');
    const click = (name: string) => buttons.getByRole('button', { name, exact: true }).click();
    return { text, buttons: await buttons.getByRole('button').allInnerTexts(), click };
  }

  /** The text of the status bar, one item a line. */
  async statusBar(): Promise<string> {
    const items = await this.page.locator('.statusbar-item:visible').allTextContents();
    return items.map((item) => item.replace(/\s+/g, ' ').trim()).join('\n');
  }

  waitForStatus(pattern: Pattern): Promise<string> {
    return untilText(() => this.statusBar(), pattern, 'the status bar');
  }

  /** The visible screen of the active terminal. */
  async terminalText(): Promise<string> {
    const lines = await this.page.locator('.terminal-wrapper.active .xterm-rows > div').allTextContents();
    const plain = lines.map((line) => line.replaceAll('\u00a0', ' ').trimEnd());
    return plain.join('\n').trimEnd();
  }

  waitForTerminal(pattern: Pattern, timeoutMs?: number): Promise<string> {
    return untilText(() => this.terminalText(), pattern, 'the terminal', timeoutMs);
  }

  /** Opens a shell, and runs `commandLine` in it when given. */
  async newTerminal(commandLine?: string): Promise<void> {
    const active = this.page.locator('.terminal-wrapper.active');
    const [previous] = await active.elementHandles();
    await this.command('Terminal: Create New Terminal');
    await until(() => active.evaluate((now, before) => now !== before, previous), 'a new terminal');
    await this.waitForTerminal(/\$$/);
    await until(async () => (await this.focusedPart()) === 'terminal', 'the terminal to have focus');
    if (commandLine !== undefined) await this.page.keyboard.type(`${commandLine}\n`);
  }

  focusedPart(): Promise<string> {
    return this.page.evaluate(
      (parts) => parts.find(([, selector]) => document.activeElement?.closest(selector))?.[0] ?? 'other',
      Object.entries(PARTS),
    );
  }

  openWindow(workspace: string | null = '.'): Promise<Editor> {
    return this.application!.openWindow(workspace);
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  /** In a browser VS Code objects to leaving until it has backed unsaved text up, a second after the last change. */
  async reloadOnceBackedUp(): Promise<void> {
    const mayLeave = "window.dispatchEvent(new Event('beforeunload', { cancelable: true }))";
    await until(() => this.page.evaluate(mayLeave), 'the backup');
    await this.page.reload();
    await this.ready();
  }

  async screenshot(name: string): Promise<string> {
    const file = path.join(RESULTS, `${name.replace(/\.png$/, '').replace(/[^\w.-]+/g, '-')}.png`);
    await this.page.screenshot({ path: file, timeout: 10_000 });
    return file;
  }

  /** Ends the editor with all its windows. */
  async stop(): Promise<void> {
    await this.application?.stop();
  }

  /** An open list does not learn of commands or files that arrive later, so it is opened again until it has the row. */
  private async quickOpen(query: string, label: string): Promise<void> {
    const search = async () => {
      await this.quickPick.close();
      await this.press('F1');
      await this.quickPick.input.fill(query, { timeout: 2000 });
      await until(async () => (await this.quickPick.labels()).includes(label), 'the row', 2000);
      return true;
    };
    await until(search, `"${label}" to be offered`, 30_000);
    await this.quickPick.pick(label);
  }
}
