import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answer, Notice } from '../../../../common/src/protocol/interaction';
import type { WaitingDialog } from '../../../../common/src/protocol/state';
import { oneLine } from '../../../../common/src/protocol/text';
import { type Drawn, hookDialogs, stacksDialogs } from '../internals/dialog-hooks';
import type { Host } from '../lifecycle/host';
import { pressKey } from '../terminal/terminal';

/** A declined question can lead to another, and an extension may insist for ever. */
const MAX_DECLINES = 10;

export const DIALOG_IS_OPEN = "A dialog is open in pi's terminal. Answer or close it first.";

export interface Dialog extends Pick<Drawn<unknown>, 'kind' | 'question' | 'screen' | 'typed'> {
  id: number;
  /** pi restores its own copy of the prompt when this dialog closes. */
  replacesEditor?: boolean;

  /** Answers from outside the terminal, unless the dialog has closed. */
  answer: (answer: Answer) => void;
  closed: AbortSignal;
}

/** Listeners are called from within the extension's own call, and must not throw. */
interface DialogEvents {
  opened: [Dialog];
  notified: [Notice];
  /** A dialog was closed without its answer while this stood typed in the terminal. */
  abandoned: [text: string];
}

/** The dialogs that extensions have open in pi's terminal, oldest first. */
export class Dialogs extends EventEmitter<DialogEvents> {
  open: Dialog[] = [];
  private isHooked = false;
  private count = 0;

  constructor(private readonly host: Host) {
    super();
    host.onPi('session_start', () => {
      this.isHooked ||= hookDialogs(host, {
        track: (drawn) => this.track(drawn),
        notified: (notice) => this.emit('notified', notice),
      });
    });
    this.trackFromPublicEvents();
    // pi would remove them without settling their promises, and take no more prompts if a typed command waits on one.
    host.onPi('session_shutdown', async ({ reason }) => {
      if (reason === 'quit') return;
      for (let round = 0; round < MAX_DECLINES && this.open.length > 0; round++) {
        for (const dialog of this.open.toReversed()) dialog.answer(null);
        await nextTurn();
      }
      this.open = [];
    });
    host.on('exit', () => {
      for (const { typed } of this.open) this.emit('abandoned', typed?.() ?? '');
    });
  }

  /** The one on top. */
  get waiting(): WaitingDialog | undefined {
    const dialog = this.open.at(-1);
    return dialog && { id: dialog.id, question: dialog.question && oneLine(dialog.question.title) };
  }

  /** Without the hook, pi's public events still say that some dialog is open. */
  private trackFromPublicEvents(): void {
    // The two events can overtake each other behind another extension's slow handler, so they are counted.
    let depth = 0;
    let end: ((result: undefined) => void) | undefined;
    this.host.onPi('session_start', () => void (depth = 0));
    this.host.onPi('ui_prompt_start', ({ kind }) => {
      if (this.isHooked || ++depth !== 1) return;
      const shown = new Promise<undefined>((resolve) => (end = resolve));
      void this.track({ kind: kind === 'confirm' ? 'select' : kind, replacesEditor: kind === 'custom', shown });
    });
    this.host.onPi('ui_prompt_end', () => {
      if (!this.isHooked && --depth === 0) end?.(undefined);
    });
  }

  private track<Result>(drawn: Drawn<Result>): Promise<Result | undefined> {
    const { kind, question, replacesEditor, screen, shown, close, typed } = drawn;
    const closing = new AbortController();
    const forget = (): void => {
      this.open = this.open.filter((other) => other !== dialog);
      closing.abort();
      this.host.changed();
    };
    let resolve: (result: Result | undefined) => void;
    const answered = new Promise<Result | undefined>((settle) => (resolve = settle));
    const answer = (given: Answer): void => {
      if (closing.signal.aborted) return;
      if (!close) {
        // We cannot read what is typed into this one, so one that takes text is left to the user.
        if (kind === 'select' || kind === 'custom') pressKey(this.host, '\x1b');
        return;
      }
      const text = typed?.();
      resolve(given === null ? undefined : drawn.resultOf?.(given));
      if (stacksDialogs() || this.open.at(-1) === dialog) close();
      forget();
      if (text?.trim() && text !== given) this.emit('abandoned', text);
    };

    const dialog: Dialog = {
      id: ++this.count,
      kind,
      question,
      replacesEditor,
      screen,
      typed,
      answer,
      closed: closing.signal,
    };
    this.open.push(dialog);
    this.host.changed();
    this.emit('opened', dialog);
    const ended = shown.then((result) => {
      // Esc on one line is a plain no, and the line may be a password. Longer work is kept.
      const isLost = result === undefined && !closing.signal.aborted && (kind === 'editor' || drawn.signal?.aborted);
      const text = isLost ? typed?.() : undefined;
      if (text?.trim()) this.emit('abandoned', text);
      return result;
    });
    return Promise.race([answered, ended.finally(forget)]);
  }
}
