import { Cancelled, messageOf } from '../../../common/src/protocol/errors';
import type { Answer, Choice, Outcome, Question, QuestionOf } from '../../../common/src/protocol/interaction';
import { sentences } from '../../../common/src/protocol/text';
import type { Surface } from './surface';

/** What the palette needs to know about the pi it runs in. */
export interface Environment {
  /** Resolves, in the order of the calls, when pi is not between two sessions. */
  ready(): Promise<void>;
  sessionId(): string;
  /** Saves typed text that can no longer go where it was meant to, and returns a sentence saying where it is. */
  keep(texts: string[]): Promise<string>;
}

export const SESSION_CHANGED = 'pi has switched to another session since, so nothing was done.';

type Fields<Kind extends Question['kind']> = Omit<QuestionOf<Kind>, 'kind'>;

/**
 * One run of an action, bound to the surface and session it started in.
 * A question that the user declines throws `Cancelled`, which ends the action quietly.
 */
export class ActionContext {
  readonly sessionId: string;
  /** The action itself, and the work that it has left in the background. */
  private partsRunning = 0;

  constructor(
    readonly surface: Surface,
    private readonly environment: Environment,
    private readonly protectedTexts: Map<ActionContext, string>,
  ) {
    this.sessionId = environment.sessionId();
  }

  /** Call after any long wait, before touching pi again. */
  async resume(): Promise<void> {
    await this.environment.ready();
    if (this.environment.sessionId() !== this.sessionId) throw new Error(SESSION_CHANGED);
  }

  keep(texts: string[]): Promise<string> {
    return this.environment.keep(texts);
  }

  /** The text becomes a draft if the action or its background work fails or is called off, or if pi ends first. */
  protect(text: string): void {
    this.protectedTexts.set(this, text);
  }

  /** Runs a part of the action. Being called off is an outcome, not an error. */
  async attempt(work: () => Outcome | Promise<Outcome>): Promise<Outcome> {
    this.partsRunning++;
    try {
      const outcome = await work();
      return outcome.cancelled ? await this.calledOff(outcome) : outcome;
    } catch (error) {
      if (error instanceof Cancelled) return await this.calledOff({ cancelled: true });
      const kept = await this.keepProtected();
      throw kept ? new Error(sentences(messageOf(error), kept), { cause: error }) : error;
    } finally {
      if (--this.partsRunning === 0) this.protectedTexts.delete(this);
    }
  }

  async select<Id extends string>(title: string, choices: (Choice & { id: Id })[]): Promise<Id> {
    const answer = await this.ask({ kind: 'select', title, choices });
    const choice = choices.find(({ id }) => id === answer);
    if (!choice) throw new Cancelled();
    await this.resume();
    return choice.id;
  }

  async confirm(question: Fields<'confirm'>): Promise<void> {
    if ((await this.ask({ kind: 'confirm', ...question })) === null) throw new Cancelled();
    await this.resume();
  }

  input(question: Fields<'input'>): Promise<string> {
    return this.askForText({ kind: 'input', ...question });
  }

  editor(question: Fields<'editor'>): Promise<string> {
    return this.askForText({ kind: 'editor', ...question });
  }

  /** Goes on with `work` after the action has returned, showing progress and then the result. */
  inBackground(title: string, work: (cancelled: AbortSignal) => Promise<Outcome>): void {
    const done = new AbortController();
    const cancellation = new AbortController();
    this.surface.showTask(title, done.signal, () => cancellation.abort(new Cancelled()));
    this.attempt(() => work(cancellation.signal)).then(
      ({ message, cancelled }) => {
        done.abort(cancelled && new Cancelled());
        if (message) this.surface.notify({ message, level: 'info' });
      },
      (error: unknown) => {
        done.abort(error);
        this.surface.notify({ message: messageOf(error), level: 'error' });
      },
    );
  }

  private async calledOff(outcome: Outcome): Promise<Outcome> {
    const kept = await this.keepProtected();
    return kept ? { ...outcome, message: sentences(outcome.message ?? 'Not sent.', kept) } : outcome;
  }

  private keepProtected(): Promise<string> {
    const text = this.protectedTexts.get(this) ?? '';
    this.protectedTexts.delete(this);
    return this.keep([text]);
  }

  private async ask(question: Question): Promise<Answer> {
    const answer: unknown = await this.surface.ask(question);
    return typeof answer === 'string' ? answer : null;
  }

  private async askForText(question: Question): Promise<string> {
    const text = await this.ask(question);
    if (text === null) throw new Cancelled();
    try {
      await this.resume();
    } catch (error) {
      throw new Error(`${messageOf(error)} ${await this.keep([text])}`.trim(), { cause: error });
    }
    return text;
  }
}
