import { oneLine } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';
import { wrapMethod } from './wrap-method';

/**
 * Puts a mark before the terminal's title. A title cannot be read back, so we wrap the one call through
 * which pi and every extension set it. Whatever they set stays, behind the mark.
 */
export class TabTitle {
  private title: string | undefined;
  private mark = '';

  private write: ((title: string) => void) | undefined;

  constructor(private readonly host: Host) {
    host.onPi('session_start', () => this.wrap());
  }

  /** An empty mark leaves the plain title. */
  setMark(mark: string): void {
    if (mark === this.mark) return;
    this.mark = mark;
    // The bridge was loaded by a reload, after pi had set its title.
    if (this.title === undefined) this.host.internals.get('title')?.terminal.updateTerminalTitle();
    else this.write?.(this.marked(this.title));
  }

  private wrap(): void {
    const terminal = this.host.internals.get('title')?.tui.terminal;
    if (!terminal || this.write) return;
    this.write = terminal.setTitle.bind(terminal);
    wrapMethod(terminal, 'setTitle', (proceed, [title]) => proceed(this.marked((this.title = String(title)))));
  }

  private marked(title: string): string {
    return this.mark ? `${this.mark} ${oneLine(title)}` : title;
  }
}
