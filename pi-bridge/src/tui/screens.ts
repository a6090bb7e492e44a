import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../common/src/protocol/errors';
import type { Notice } from '../../../common/src/protocol/interaction';
import { oneLine } from '../../../common/src/protocol/text';
import type { Pi } from '../host';
import { Overlay, type OverlayContent } from '../host/terminal/overlay';
import type { Renderer } from '../host/terminal/renderer';
import { notifyInTerminal } from '../host/terminal/terminal';
import { type Canvas, clip, drawPanel, FRAME_WIDTH, type Panel } from './panel';

const LAYOUT = { anchor: 'top-center', offsetY: 2, width: 96 } as const;
const MAX_HEIGHT = 30;
/** How long a key waits for the rows that it is meant for. */
const WAIT_FOR_ROWS_MS = 250;
const DIALOG_WAITING: Notice = { message: 'pi is waiting for an answer behind this.', level: 'warning' };

/** From back to front. */
const LAYERS = ['page', 'detail', 'question'] as const;

export interface Screen {
  readonly layer: (typeof LAYERS)[number];
  draw(canvas: Canvas): Panel;
  /** What must finish before this key can be understood. */
  pending?(data: string): Promise<void> | undefined;
  handleKey(data: string): void;
  /** Its session is ending. It must remove itself. */
  withdraw(): void;
}

/** The one overlay, which shows the frontmost screen for as long as there is one. */
export class Screens implements OverlayContent {
  private screens: Screen[] = [];
  private overlay: Overlay | undefined;

  private notice: Notice | undefined;
  private readonly keys: string[] = [];
  private holding = false;

  constructor(private readonly pi: Pick<Pi, 'host' | 'dialogs'>) {
    const withdrawAll = (): void => {
      for (const screen of this.screens) screen.withdraw();
    };
    pi.host.onPi('session_shutdown', ({ reason }) => {
      if (reason !== 'quit') withdrawAll();
    });
    pi.host.on('exit', withdrawAll);
  }

  get renderer(): Renderer {
    const { renderer } = this.pi.host;
    if (!renderer) throw new Error('This pi has no terminal to draw in.');
    return renderer;
  }

  /** Within a layer the first to come stays in front, so that no question replaces one being answered. */
  show(screen: Screen): void {
    this.overlay ??= new Overlay(this.pi.host, this.renderer, this, LAYOUT);
    if (!this.has(screen)) {
      this.screens = [screen, ...this.screens].sort((a, b) => LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer));
    }
    this.redraw();
  }

  has(screen: Screen): boolean {
    return this.screens.includes(screen);
  }

  remove(screen: Screen): void {
    this.screens = this.screens.filter((other) => other !== screen);
    this.redraw();
    // Closing hides the cursor, which an exiting pi has already given back to the shell.
    if (this.screens.length > 0 || this.pi.host.isExiting) return;
    this.overlay?.close();
    this.overlay = this.notice = undefined;
  }

  /** Clears the way for another page or document. */
  withdrawDetails(): void {
    for (const screen of this.screens) if (screen.layer === 'detail') screen.withdraw();
  }

  /** The overlay may cover pi's own line, so it shows the notice until the next key. Problems also stay with pi. */
  tell(notice: Notice): void {
    if (this.overlay) this.notice = notice;
    if (!this.overlay || notice.level !== 'info') notifyInTerminal(this.pi.host, notice);
    this.redraw();
  }

  readonly fail = (error: unknown): void => {
    this.tell({ message: messageOf(error), level: 'error' });
  };

  /** Keeps the keys that were typed ahead for whatever page or question an action is about to show. */
  holdKeys(): void {
    this.holdUntil(nextTurn(), false);
  }

  render(width: number, { tui, theme }: Renderer, focused: boolean): string[] {
    try {
      const canvas = { theme, focused, width: Math.max(1, width - FRAME_WIDTH) };
      const panel = this.screens.at(-1)?.draw(canvas);
      if (!panel) return [];
      const notices = [...(panel.notices ?? []), ...(this.notice ? [this.notice] : [])];
      if (this.pi.dialogs.open.length > 0) notices.push(DIALOG_WAITING);
      const { rows } = tui.terminal;
      return drawPanel({ ...panel, notices }, canvas, Math.min(rows, MAX_HEIGHT, Math.max(18, rows - 8)));
    } catch (error) {
      return [clip(oneLine(`Esc closes the palette, which failed: ${messageOf(error)}`), width)];
    }
  }

  handleInput(data: string): void {
    this.keys.push(data);
    this.takeKeys(false);
  }

  private holdUntil(over: Promise<void>, forNextKey: boolean): void {
    this.holding = true;
    over
      .finally(() => {
        this.holding = false;
        this.takeKeys(forNextKey);
        this.redraw();
      })
      .catch(this.fail);
  }

  private takeKeys(hasWaited: boolean): void {
    for (let patient = !hasWaited; !this.holding && this.keys[0] !== undefined; patient = true) {
      const data = this.keys[0];
      const screen = this.screens.at(-1);
      try {
        const pending = patient ? screen?.pending?.(data) : undefined;
        if (pending) {
          this.holdUntil(Promise.race([pending, sleep(WAIT_FOR_ROWS_MS)]), true);
          return;
        }
        this.notice = undefined;
        screen?.handleKey(data);
      } catch (error) {
        this.fail(error);
      }
      this.keys.shift();
    }
  }

  private redraw(): void {
    this.overlay?.redraw();
  }
}

export interface Prompt extends Pick<Screen, 'draw' | 'handleKey'> {
  /** What the user has written and not yet submitted. */
  readonly typed?: string;
}
