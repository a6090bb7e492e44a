import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answer, Notice, Question } from '../../../../common/src/protocol/interaction';
import type { WaitingDialog } from '../../../../common/src/protocol/state';
import { oneLine } from '../../../../common/src/protocol/text';
import { stacksDialogs } from '../internals/dialog-components';
import { type CustomScreen, type Drawn, hookDialogs } from '../internals/dialog-hooks';
import type { TerminalMode } from '../internals/terminal-mode';
import type { Host } from '../lifecycle/host';
import { notifyInTerminal } from '../terminal/terminal';

/** A declined question can lead to another, and an extension may insist for ever. */
const MAX_DECLINES = 10;
const CANNOT_HOOK = "This version of pi shows extensions' dialogs only in its terminal. Update Pi Palette.";

export const DIALOG_IS_OPEN = "A dialog is open in pi's terminal. Answer or close it first.";

export interface Dialog {
  id: number;
  /** Absent for a custom screen, which only the terminal can show. */
  question?: Question;
  /** pi restores its own copy of the prompt when this dialog closes. */
  replacesEditor?: boolean;
  screen?: CustomScreen;

  /** Answers from outside the terminal, unless the dialog has closed. */
  answer: (answer: Answer) => void;
  closed: AbortSignal;
  /** What stands typed in the terminal's copy. */
  typed?: () => string;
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
  private hooked: TerminalMode | undefined;
  private count = 0;

  constructor(private readonly host: Host) {
    super();
    host.onPi('session_start', () => {
      if (this.hooked === host.terminal) return;
      const works = hookDialogs((this.hooked = host.terminal), {
        track: (drawn) => this.track(drawn),
        notified: (notice) => this.emit('notified', notice),
      });
      if (!works) notifyInTerminal(host, { message: CANNOT_HOOK, level: 'warning' });
    });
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

  private track<Result>(drawn: Drawn<Result>): Promise<Result | undefined> {
    const { question, replacesEditor, shown } = drawn;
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
      const typed = drawn.typed?.();
      resolve(given === null ? undefined : drawn.resultOf?.(given));
      if (stacksDialogs(this.host.terminal) || this.open.at(-1) === dialog) drawn.close();
      forget();
      if (typed?.trim() && typed !== given) this.emit('abandoned', typed);
    };

    const dialog: Dialog = {
      id: ++this.count,
      question,
      replacesEditor,
      screen: drawn.screen,
      answer,
      closed: closing.signal,
      typed: drawn.typed,
    };

    this.open.push(dialog);
    this.host.changed();
    this.emit('opened', dialog);
    const ended = shown.then((result) => {
      // Esc on one line is a plain no, and the line may be a password. Longer work is kept.
      const isLost =
        result === undefined && !closing.signal.aborted && (question?.kind === 'editor' || drawn.signal?.aborted);
      const typed = isLost ? drawn.typed?.() : undefined;
      if (typed?.trim()) this.emit('abandoned', typed);
      return result;
    });
    return Promise.race([answered, ended.finally(forget)]);
  }
}
