import { Cancelled, messageOf } from '../../../common/src/protocol/errors';
import type { Answer, Notice, Outcome, Question } from '../../../common/src/protocol/interaction';
import type { ScriptOptions, ScriptOutcome } from '../../../common/src/protocol/methods';
import type { Surface } from '../palette/surface';

/** pi's own terminal, which shows what a script cannot. */
export interface TerminalSurface {
  surface: Surface;
  present(outcome: Outcome): void;
}

const CANCELLED = 'It was cancelled in pi.';

/** One request of a script, as the surface of its action. A script answers no questions, and hangs on none. */
export class ScriptRun implements Surface {
  readonly kind = 'script';
  readonly follow: Surface['follow'];
  private readonly reported: ScriptOutcome = {};
  /** What the action has left running. */
  private readonly unfinished: Promise<unknown>[] = [];
  private failure: string | undefined;
  private answered = false;
  private resolve: (outcome: ScriptOutcome) => void = () => undefined;

  constructor(
    private readonly terminal: TerminalSurface,
    private readonly options: ScriptOptions = {},
  ) {
    if (!options.wait) return;
    this.follow = (answer) => {
      const keep = (text: string): string => (this.reported.answer = text);
      this.unfinished.push(answer.then(keep, (error: unknown) => (this.failure ??= messageOf(error))));
    };
  }

  /** Resolves with the script's answer. Whatever the action reports after that shows in the terminal. */
  perform(start: (surface: Surface) => Promise<Outcome>): Promise<ScriptOutcome> {
    return new Promise((resolve, reject) => {
      this.resolve = resolve;
      start(this)
        .then((outcome) => (this.answered ? this.terminal.present(outcome) : this.finish(outcome)))
        .catch((error: unknown) => {
          if (this.answered) this.terminal.surface.notify({ message: messageOf(error), level: 'error' });
          this.answered = true;
          reject(new Error(messageOf(error)));
        });
    });
  }

  /** Answers the script now, and lets the action go on without it. */
  release(outcome: ScriptOutcome): void {
    this.answered = true;
    this.resolve(outcome);
  }

  async ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    if (question.kind === 'confirm') {
      if (this.options.yes) return 'yes';
      if (!this.answered) throw new Error(`This needs confirmation, which pi-inject --yes gives: ${question.title}`);
    }
    const answer = this.terminal.surface.ask(question, signal);
    if (!this.options.wait) this.release({ reveal: true, pending: `pi asks in its terminal: ${question.title}` });
    return answer;
  }

  notify(notice: Notice): void {
    this.terminal.surface.notify(notice);
    if (notice.level === 'error') this.failure ??= notice.message;
    else this.reported.message = notice.message;
  }

  showTask(title: string, done: AbortSignal, cancel: () => void): void {
    this.terminal.surface.showTask(title, done, cancel);
    if (!this.options.wait) this.reported.pending = title;
    const ended = new Promise((resolve) => done.addEventListener('abort', resolve));
    this.unfinished.push(ended.then(() => done.reason instanceof Cancelled && (this.failure ??= CANCELLED)));
  }

  private async finish(outcome: Outcome): Promise<void> {
    if (outcome.cancelled) throw new Error(`${CANCELLED} ${outcome.message ?? ''}`.trim());
    if (outcome.open) {
      this.terminal.present({ open: outcome.open });
      this.reported.pending = "The picker is open in pi's terminal.";
    }
    // The list grows meanwhile: a wait for pi to finish is followed by the work itself.
    if (this.options.wait) for (const work of this.unfinished) await work;
    // A script that gave up waiting has left nothing to report: the terminal has seen it all.
    if (this.answered) return;
    if (this.failure !== undefined) throw new Error(this.failure);
    this.release({ ...outcome, ...this.reported });
  }
}
