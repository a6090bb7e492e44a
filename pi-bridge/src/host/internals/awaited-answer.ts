import type { AgentSessionEvent } from '@earendil-works/pi-coding-agent';
import { textBlocks } from '../../../../common/src/protocol/text';
import { endingOf, type Reply } from '../lifecycle/run-tracker';

function callsTools({ content }: Reply): boolean {
  return content.some(({ type }) => type === 'toolCall');
}

/** 0.73 announces no end for a run that `/compact` cuts short. */
function endsRun(event: AgentSessionEvent): boolean {
  if (event.type === 'compaction_start') return event.reason === 'manual';
  return event.type === 'agent_end' || event.type === 'agent_settled';
}

/** Follows one message through pi's events. Its answer is the first reply after it that calls no tool. */
export class AwaitedAnswer {
  /** The object that pi made of the message. Texts cannot tell two messages apart. */
  message: unknown;
  private read = false;
  private reply: Reply | undefined;
  /** A run has ended since the message was handed over, and pi has announced no retry. */
  private runEnded = false;

  constructor(
    readonly answer: (text: string) => void,
    readonly fail: (problem: string) => void,
  ) {}

  takenBack(): void {
    if (!this.read) this.fail('The message was taken back before the model read it.');
  }

  see(event: AgentSessionEvent): void {
    if (event.type === 'agent_start') this.runEnded = false;
    else if (endsRun(event)) this.runEnded = true;
    else if (event.type === 'auto_retry_start' || (event.type === 'compaction_end' && event.willRetry)) {
      this.runEnded = false;
      this.reply = undefined;
    } else if (event.type === 'auto_retry_end' && !event.success) {
      this.runEnded = true;
      if (this.read) this.fail(`The run failed: ${event.finalError ?? 'pi gave up retrying'}`);
    } else if (event.type === 'message_start' && event.message.role === 'user') {
      if (this.reply && (this.reply.stopReason === 'error' || !callsTools(this.reply))) this.conclude();
      this.read ||= event.message === this.message;
    } else if (event.type === 'message_end' && event.message.role === 'assistant' && this.read) {
      const { stopReason } = (this.reply = event.message);
      // After an error or a cut-off reply, pi may still try again.
      if (stopReason === 'aborted' || (stopReason === 'stop' && !callsTools(this.reply))) this.conclude();
    }
  }

  /** pi is neither running nor compacting. */
  idle(hasQueue: boolean): void {
    if (!this.runEnded) return;
    if (this.read) this.conclude();
    else if (hasQueue) this.fail("The run ended before the model read the message. Look for it in pi's queue.");
    else this.takenBack();
  }

  private conclude(): void {
    const { reply } = this;
    const { ended, problem = 'pi gave no reason' } = reply ? endingOf(reply) : {};
    if (ended === 'failed') this.fail(`The run failed: ${problem}`);
    else if (ended === 'stopped') this.fail('pi was stopped before it had answered.');
    else if (!reply || callsTools(reply)) this.fail('The run ended without an answer.');
    else this.answer(textBlocks(reply.content).join('\n'));
  }
}
