import { messageOf } from '../../../../common/src/protocol/errors';
import { Answers } from '../internals/answers';
import type { AwaitedAnswer } from '../internals/awaited-answer';
import { queuedInPi, takeQueuedInPi, withdrawFromPi } from '../internals/queue';
import type { Host } from '../lifecycle/host';
import type { RunTracker } from '../lifecycle/run-tracker';
import { type Delivery, Handover, type Outgoing } from './handover';

export type DeliverAs = Outgoing['deliverAs'];

export interface Message extends Outgoing {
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

/** Hands messages to pi one at a time and in order, holding them while pi cannot take any. */
export class Outbox {
  private pending: Pending[] = [];
  private sending = false;
  private readonly answers: Answers;
  private readonly handover: Handover;

  constructor(
    private readonly host: Host,
    private readonly runs: RunTracker,
    private readonly onUndeliverable: (text: string, problem: string) => void,
  ) {
    this.answers = new Answers(host, runs);
    this.handover = new Handover(host, runs);
    host.on('change', () => void this.drain());
  }

  get isEmpty(): boolean {
    return !this.sending && this.pending.length === 0;
  }

  send(message: Message): Promise<Delivery> {
    return new Promise((resolve, reject) => {
      if (!this.host.ctx.model) throw new Error('pi has no model selected.');
      const awaited = message.follow && this.answers.expect(message.follow);
      this.pending.push({ ...message, resolve, reject, awaited });
      void this.drain();
    });
  }

  /** What waits to reach the model, here or in pi's own queues. */
  waiting(): Message[] {
    return [...queuedInPi(this.host), ...this.held()];
  }

  /** Withdraws everything that waits. The caller must keep the texts. */
  takeAll(): Message[] {
    const held = this.held();
    while (this.withdrawHeld(0));
    return [...takeQueuedInPi(this.host), ...held];
  }

  /** Withdraws the message at this position in `waiting()`. False if pi has just read it. */
  withdraw(position: number): boolean {
    const inPi = queuedInPi(this.host).length;
    this.host.changed();
    return position < inPi ? withdrawFromPi(this.host, position) : this.withdrawHeld(position - inPi);
  }

  private held(): Message[] {
    return this.pending.map(({ text, deliverAs, expand }) => ({ text, deliverAs, expand }));
  }

  private withdrawHeld(index: number): boolean {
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
    const send = (): Promise<Delivery> => this.handover.submit(message);
    return message.awaited ? this.answers.identify(message.awaited, send) : send();
  }

  private next(): Pending | undefined {
    if (this.host.isLive && this.host.gate.isOpen && this.runs.takesMessages) return this.pending.shift();
    for (const message of this.pending) {
      message.acknowledged = true;
      message.resolve('queued');
    }
    return undefined;
  }
}
