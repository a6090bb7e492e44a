import { oneLine } from '../../../../common/src/protocol/text';
import type { Host } from '../lifecycle/host';

interface TitleMembers {
  ui?: { terminal?: { setTitle?: (title: string) => void } };
  updateTerminalTitle?: () => void;
}

/**
 * Puts a mark before the terminal's title. A title cannot be read back, so we wrap the one call through
 * which pi and every extension set it. Whatever they set stays, behind the mark.
 */
export class TabTitle {
  private title: string | undefined;
  private mark = '';
  private wrapped: object | undefined;
  private write: ((title: string) => void) | undefined;

  constructor(private readonly host: Host) {
    host.onPi('session_start', () => this.wrap());
  }

  /** An empty mark leaves the plain title. */
  setMark(mark: string): void {
    if (mark === this.mark) return;
    this.mark = mark;
    // The bridge was loaded by a reload, after pi had set its title.
    if (this.title === undefined) (this.host.terminal as TitleMembers).updateTerminalTitle?.();
    else this.draw(this.title);
  }

  /** While true, our bytes could land inside another program's escape sequences. */
  get terminalIsLent(): boolean {
    return this.host.terminal.ui?.stopped === true;
  }

  private wrap(): void {
    const terminal = (this.host.terminal as TitleMembers).ui?.terminal;
    if (!terminal?.setTitle || terminal === this.wrapped) return;
    this.wrapped = terminal;
    this.write = terminal.setTitle.bind(terminal);
    terminal.setTitle = (title) => this.draw((this.title = title));
  }

  private draw(title: string): void {
    this.write?.(this.mark ? `${this.mark} ${oneLine(title)}` : title);
  }
}
