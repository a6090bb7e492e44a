import type { Locator, Page } from 'playwright-core';
import { matches, type Pattern, until } from '../until';

export interface Row {
  index: number;
  label: string;
  description: string;
  detail: string;
  /** The heading of the group that starts at this row. */
  separator: string;
  icons: string[];
  buttons: string[];
  active: boolean;
}

/** The quick pick or input box, as the user sees it. */
export class QuickPick {
  readonly widget: Locator;
  readonly input: Locator;

  constructor(private readonly page: Page) {
    this.widget = page.locator('.quick-input-widget');
    this.input = this.widget.locator('.quick-input-box input');
  }

  /** The list is virtual: only rows in view are here. */
  async rows(): Promise<Row[]> {
    const rows = await this.widget.locator('.quick-input-list .monaco-list-row:visible').evaluateAll((elements) =>
      elements.map((row) => {
        const [label, description, detail, separator] = [
          '.label-name',
          '.label-description',
          '.quick-input-list-label-meta',
          '.quick-input-list-separator',
        ].map((selector) => {
          const part = row.querySelector(selector);
          return part?.checkVisibility() ? (part.textContent ?? '').trim() : '';
        });
        const icons = [...row.querySelectorAll('.quick-input-list-label .codicon')].flatMap(
          (icon) => /codicon-(\S+)/.exec(icon.className)?.[1] ?? [],
        );
        const buttons = [...row.querySelectorAll('.action-label')].map((b) => b.getAttribute('aria-label') ?? '');
        const [index, active] = [Number(row.getAttribute('data-index')), row.classList.contains('focused')];
        return { index, label, description, detail, separator, icons, buttons, active };
      }),
    );
    return rows.sort((a, b) => a.index - b.index);
  }

  async labels(): Promise<string[]> {
    return (await this.rows()).map((row) => row.label);
  }

  /** An exact label wins over one that only contains the text. */
  waitForRow(label: Pattern): Promise<Row> {
    const find = (rows: Row[]) => rows.find((r) => r.label === label) ?? rows.find((r) => matches(r.label, label));
    return until(
      async () => find(await this.rows()),
      async () => `the row ${label} among ${JSON.stringify(await this.labels())}`,
    );
  }

  async pick(label: Pattern): Promise<void> {
    await (await this.row(label)).locator('.label-name').first().click();
  }

  async clickRowButton(label: Pattern, button: Pattern): Promise<void> {
    const row = await this.row(label);
    await row.hover();
    await row.getByLabel(button).last().click();
  }

  async clickTitleButton(button: Pattern): Promise<void> {
    await this.widget.locator('.quick-input-titlebar').getByLabel(button).click();
  }

  /** Types key by key, after what is there. */
  async type(text: string): Promise<void> {
    await this.visible();
    await this.page.keyboard.type(text);
  }

  fill(text: string): Promise<void> {
    return this.input.fill(text);
  }

  value(): Promise<string> {
    return this.input.inputValue();
  }

  async title(): Promise<string> {
    return (await this.widget.locator('.quick-input-title:visible').allInnerTexts()).join('');
  }

  async placeholder(): Promise<string> {
    return (await this.input.getAttribute('placeholder')) ?? '';
  }

  /** The prompt or validation message under the input. */
  async message(): Promise<string> {
    return (await this.widget.locator('.quick-input-message:visible').allInnerTexts()).join('');
  }

  visible(): Promise<void> {
    return this.input.waitFor();
  }

  hidden(): Promise<void> {
    return this.widget.waitFor({ state: 'hidden' });
  }

  async close(): Promise<void> {
    await until(async () => {
      if (await this.widget.isVisible()) await this.input.press('Escape', { timeout: 1000 });
      return this.widget.isHidden();
    }, 'the quick pick to close');
  }

  private async row(label: Pattern): Promise<Locator> {
    const { index } = await this.waitForRow(label);
    return this.widget.locator(`.quick-input-list .monaco-list-row[data-index="${index}"]`);
  }
}
