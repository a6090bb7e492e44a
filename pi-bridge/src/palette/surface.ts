import type { Channel } from '../../../common/src/protocol/channel';
import type { Answer, Notice, Question } from '../../../common/src/protocol/interaction';

/** Where an action was started, and so where its questions and reports go. */
export interface Surface {
  readonly kind: 'editor' | 'terminal' | 'script';
  /** Present for a surface across the socket. */
  readonly channel?: Channel;
  /** The question is withdrawn when `signal` aborts. */
  ask(question: Question, signal?: AbortSignal): Promise<Answer>;
  notify(notice: Notice): void;
  /** Shows progress until `done` aborts. Calls `cancel` if the user asks to stop the work. */
  showTask(title: string, done: AbortSignal, cancel: () => void): void;
  /** Present when the surface waits for the model's answer to what the action sends. */
  readonly follow?: (answer: Promise<string>) => void;
}
