import type { AgentSession } from '@mariozechner/pi-coding-agent';
import { messageOf } from '../../../../common/src/protocol/errors';
import { Answers } from '../internals/answers';
import type { AwaitedAnswer } from '../internals/awaited-answer';
import type { Host } from '../lifecycle/host';
import { assertExpandable } from './expansion';

export type DeliverAs = 'steer' | 'followUp';
export type Delivery = 'delivered' | 'queued';

export interface Message {
  text: string;
  deliverAs: DeliverAs;
  /** Let pi expand the skill or template that the text starts with. */
  expand?: boolean;
  /** Is handed the model's answer to this very message, which rejects if none will come. */
  follow?: (answer: Promise<string>) => void;
}

interface Pending extends Message {
  resolve: (delivery: Delivery) => void;
  reject: (error: Error) => void;
  /** The sender has been told "queued", so a later failure can no longer go back to it. */
  acknowledged?: boolean;
  awaited?: AwaitedAnswer;
}

/** pi rejects or loses a message that is sent now, or (0.73, between retries) starts a second run with it. */
function mustWait(session: AgentSession): boolean {
  return session.isCompacting || (session.isRetrying && !session.isStreaming);
}

/** Resolves once pi has taken the message, long before the answer. */
function submit(session: AgentSession, { text, deliverAs, expand = false }: Message): Promise<Delivery> {
  return new Promise((resolve, reject) => {
    if (expand) assertExpandable(session, text);
    // 1.x names what it did. 0.73 passes a boolean, and is streaming by now only if it queued.
    const preflightResult = (result: string | boolean): void => {
      if (result === false) return;
      resolve(result === 'queued' || (result === true && session.isStreaming) ? 'queued' : 'delivered');
    };
    session
      .prompt(text, {
        expandPromptTemplates: expand,
        streamingBehavior: deliverAs,
        source: 'extension',
        preflightResult,
      })
      // A pi that never calls `preflightResult` must not hold up every later message.
      .then(() => resolve('delivered'), reject);
  });
}

/** Hands messages to pi one at a time and in order, holding them while pi cannot take any. */
export class Outbox {
  private pending: Pending[] = [];
  private sending = false;
  private readonly answers: Answers;

  constructor(
    private readonly host: Host,
    private readonly onUndeliverable: (text: string, problem: string) => void,
  ) {
    this.answers = new Answers(host);
    host.on('change', () => void this.drain());
  }

  get isEmpty(): boolean {
    return !this.sending && this.pending.length === 0;
  }

  send(message: Message): Promise<Delivery> {
    return new Promise((resolve, reject) => {
      if (!this.host.session.model) throw new Error('pi has no model selected.');
      const awaited = message.follow && this.answers.expect(message.follow);
      this.pending.push({ ...message, resolve, reject, awaited });
      void this.drain();
    });
  }

  /** What waits to reach the model, here or in pi's own queues. */
  waiting(): Message[] {
    const session = this.host.sessionIfReachable;
    const inPi = (texts: readonly string[] | undefined, deliverAs: DeliverAs): Message[] =>
      (texts ?? []).map((text) => ({ text, deliverAs }));
    return [
      ...inPi(session?.getSteeringMessages(), 'steer'),
      ...inPi(session?.getFollowUpMessages(), 'followUp'),
      ...(this.host.terminal.compactionQueuedMessages ?? []).map(({ text, mode }) => ({ text, deliverAs: mode })),
      ...this.pending.map(({ text, deliverAs, expand }) => ({ text, deliverAs, expand })),
    ];
  }

  /** Withdraws everything that waits. The caller must keep the texts. */
  takeAll(): Message[] {
    const messages = this.waiting();
    if (messages.length === 0) return messages;
    while (this.withdraw(0));
    this.host.terminal.compactionQueuedMessages?.splice(0);
    this.host.sessionIfReachable?.clearQueue();
    this.host.terminal.updatePendingMessagesDisplay?.();
    return messages;
  }

  /** Withdraws one of the messages that are still held here. The caller must keep its text. */
  withdraw(index: number): boolean {
    const [message] = this.pending.splice(index, 1);
    message?.resolve('queued');
    message?.awaited?.takenBack();
    return message !== undefined;
  }

  private async drain(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let message; (message = this.next());) {
      try {
        message.resolve(await this.handOver(message));
      } catch (error) {
        message.awaited?.fail(messageOf(error));
        if (message.acknowledged) this.onUndeliverable(message.text, messageOf(error));
        else message.reject(new Error(messageOf(error)));
      }
    }
    this.sending = false;
  }

  private handOver(message: Pending): Promise<Delivery> {
    const { session } = this.host;
    const send = (): Promise<Delivery> => submit(session, message);
    return message.awaited ? this.answers.identify(message.awaited, session, send) : send();
  }

  private next(): Pending | undefined {
    const session = this.host.sessionIfReachable;
    if (session && this.host.gate.isOpen && !mustWait(session)) return this.pending.shift();
    for (const message of this.pending) {
      message.acknowledged = true;
      message.resolve('queued');
    }
    return undefined;
  }
}
