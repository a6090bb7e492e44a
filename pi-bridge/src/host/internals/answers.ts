import type { AgentSession } from '@earendil-works/pi-coding-agent';
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Host } from '../lifecycle/host';
import type { RunTracker } from '../lifecycle/run-tracker';
import { AwaitedAnswer } from './awaited-answer';
import { wrapMethod } from './wrap-method';

type Agent = AgentSession['agent'];

/**
 * The answers that senders wait for. pi gives a message no id, so from the first wait in a session we listen in
 * on the public methods through which its agent takes messages and drops them.
 */
export class Answers {
  private readonly open = new Set<AwaitedAnswer>();
  private readonly tapped = new WeakSet<Agent>();
  /** Tells our own submission from a prompt that the user enters at the same moment. */
  private readonly submitting = new AsyncLocalStorage<AwaitedAnswer>();

  constructor(
    private readonly host: Host,
    runs: RunTracker,
  ) {
    host.on('change', () => {
      const agent = host.internals.get('agent')?.session.agent;
      if (!agent || runs.isRunning) return;
      for (const awaited of this.handedOver()) awaited.idle(agent.hasQueuedMessages());
    });
    host.onPi('session_shutdown', ({ reason }) => {
      if (reason === 'reload') return;
      for (const awaited of this.open) awaited.fail('pi left the session before it had answered.');
    });
  }

  /** Throws, before anything is sent, on a pi whose answers we cannot follow. */
  expect(follow: (answer: Promise<string>) => void): AwaitedAnswer {
    this.host.internals.need('agent');
    let awaited!: AwaitedAnswer;
    const answer = new Promise<string>((resolve, reject) => {
      awaited = new AwaitedAnswer(resolve, (problem) => reject(new Error(problem)));
    });
    const forget = (): boolean => this.open.delete(awaited);
    this.open.add(awaited);
    answer.then(forget, forget);
    follow(answer);
    return awaited;
  }

  /** Notes which message pi makes during `submit`. One submission at a time. */
  async identify<Result>(awaited: AwaitedAnswer, submit: () => Promise<Result>): Promise<Result> {
    this.tap(this.host.internals.need('agent').session);

    try {
      const result = await this.submitting.run(awaited, submit);
      // An extension's input handler took the text, and the model has nothing to answer.
      if (!awaited.message) awaited.answer('');
      return result;
    } finally {
      this.submitting.disable();
    }
  }

  private handedOver(): AwaitedAnswer[] {
    return [...this.open].filter(({ message }) => message);
  }

  private tap(session: AgentSession): void {
    const { agent } = session;
    if (this.tapped.has(agent)) return;
    this.tapped.add(agent);
    session.subscribe((event) => {
      for (const awaited of this.open) if (awaited.message) awaited.see(event);
    });
    const before = (name: keyof Agent, listener: (argument: unknown) => void): void => {
      wrapMethod(agent, name, (proceed, [argument]) => {
        listener(argument);
        return proceed();
      });
    };
    const note = (input: unknown): void => {
      const message = [input].flat().find((item) => (item as { role?: string }).role === 'user');
      const awaited = this.submitting.getStore();
      if (awaited) awaited.message ??= message;
    };
    for (const name of ['prompt', 'steer', 'followUp'] as const) before(name, note);
    before('clearAllQueues', () => {
      for (const awaited of this.handedOver()) awaited.takenBack();
    });
  }
}
