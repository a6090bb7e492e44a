import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { type Editor, type Sandbox, startEditor, VSIX } from '../../test/support';
import { packageExtension } from '../../test/support/editor/package';
import type { ProbedPi } from './probed-pi';
import { type Keystroke, PAUSE_MS } from './typing';

/** Commands with their arguments, by a name of the benchmark's choosing. */
type Commands = Record<string, { command: string; args?: object }>;

/** VS Code goes on loading its own extensions for a while after ours is active. */
const SETTLING_MS = 4000;

export const openingPages = (pages: string[]): Commands =>
  Object.fromEntries(pages.map((page) => [page, { command: 'piPalette.open', args: { page } }]));

/** A VS Code window with Pi Palette and the bare extension, in which each command has a key. */
export class TimedWindow {
  private constructor(
    readonly editor: Editor,
    private readonly keys: Record<string, string>,
  ) {}

  static async open(sandbox: Sandbox, commands: Commands): Promise<TimedWindow> {
    const keys = Object.fromEntries(Object.keys(commands).map((name, i) => [name, String.fromCharCode(97 + i)]));
    const keybindings = Object.entries(commands).map(([name, run]) => ({ key: `ctrl+alt+${keys[name]}`, ...run }));
    const vsix = [VSIX, packageExtension(path.join(__dirname, '../bare-extension'), sandbox.root)];
    const editor = await startEditor({ sandbox, keybindings, vsix, settings: { 'piPalette.notifyOutOfSight': false } });
    await editor.page.evaluate(fs.readFileSync(path.join(__dirname, 'stopwatch.js'), 'utf8'));
    await pause(SETTLING_MS);
    return new TimedWindow(editor, keys);
  }

  async timeUntilPiShows(name: string, pi: ProbedPi, pattern: string): Promise<number> {
    const { time } = await pi.shownAfter(() => this.editor.press(this.keyOf(name)), pattern);
    return time - (await this.editor.page.evaluate<number>('stopwatch.key.time'));
  }

  /** Until the quick pick starts with these labels, or until the selector matches. */
  timeCommand(name: string, wanted: string[] | string): Promise<number> {
    return this.timeKey(this.keyOf(name), wanted);
  }

  async timeOpening(name: string, labels: string[]): Promise<number> {
    const ms = await this.timeCommand(name, labels);
    await this.editor.quickPick.close();
    return ms;
  }

  async timeTyping(name: string, labels: string[], keystrokes: Keystroke[]): Promise<number[]> {
    await this.timeCommand(name, labels);
    // Until the page has all its rows.
    await this.editor.quickPick.widget.locator('.monaco-progress-container.active').waitFor({ state: 'detached' });
    const samples: number[] = [];
    for (const { key, labels, movesRows } of keystrokes) {
      if (movesRows) samples.push(await this.timeKey(key, labels));
      else await this.editor.press(key);
    }
    await this.editor.quickPick.close();
    return samples;
  }

  /** Without `wanted`, until the quick pick's list is redrawn. */
  async timeKey(key: string, wanted?: string[] | string): Promise<number> {
    const { page } = this.editor;
    await pause(PAUSE_MS);
    await page.evaluate(`stopwatch.arm(${JSON.stringify(wanted) ?? ''})`);
    await this.editor.press(key);
    return page.evaluate('stopwatch.result');
  }

  private keyOf(name: string): string {
    return `Control+Alt+${this.keys[name]}`;
  }
}
