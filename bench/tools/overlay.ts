import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from '../../test/support';
import { literally, type ProbedPi } from './probed-pi';
import { type Keystroke, PAUSE_MS, topLabels } from './typing';

const position = (total: number): string => `\\b1/${total.toLocaleString('en-US')}(?![\\d,])`;

/** One page of the palette in pi's terminal, reached from the root page by arrow keys and Enter. */
export class TimedOverlay {
  private constructor(
    private readonly pi: ProbedPi,
    private readonly place: number | 'root',
    private readonly firstLabel: string,
    private readonly total: number,
  ) {}

  /** Undefined for a page that has no row on the root page. */
  static async of(pi: ProbedPi, client: Client, page: string): Promise<TimedOverlay | undefined> {
    const place = page === 'root' ? page : (await client.page('root')).rows.findIndex((r) => r.opens?.page === page);
    const { rows, total } = await client.page(page);
    return place === -1 ? undefined : new TimedOverlay(pi, place, topLabels(rows)[0], total);
  }

  async timeOpening(): Promise<number> {
    const ms = await this.open();
    await this.close();
    return ms;
  }

  async timeTyping(keystrokes: Keystroke[]): Promise<number[]> {
    await this.open();
    await this.pi.shown(`(?<!loading… .{0,20})${position(this.total)}`);
    const samples: number[] = [];
    for (const { key, total, changesTotal } of keystrokes) {
      await pause(PAUSE_MS);
      if (changesTotal) samples.push(await this.pi.timeKey(key, position(total)));
      else this.pi.terminal.keys(key);
    }
    await this.close();
    return samples;
  }

  private async open(): Promise<number> {
    const { pi, place } = this;
    const rootMs = await pi.timeKey('C-S-p', '\\b1/\\d');
    if (place === 'root') return rootMs;
    if (place > 0) await pi.shownAfter(() => pi.terminal.keys(...Array(place).fill('Down')), `\\b${place + 1}/\\d`);
    await pause(PAUSE_MS);
    return pi.timeKey('Enter', `→ ${literally(this.firstLabel)}`);
  }

  private async close(): Promise<void> {
    this.pi.terminal.keys('Escape');
    await pause(PAUSE_MS);
  }
}
