import { accessSync, constants } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { tildePath } from '../../../../common/src/storage/paths';
import type { Queued } from '../internals/queue';
import { promptSession } from '../internals/session';
import type { Host } from '../lifecycle/host';
import type { RunTracker } from '../lifecycle/run-tracker';
import { submitAsCommand } from './user-messages';

export type Delivery = 'delivered' | 'queued';

export interface Outgoing extends Queued {
  /** Let pi expand the skill or template that the text starts with. */
  expand?: boolean;
}

const CONFIRM_TIMEOUT_MS = 5000;
const CONFIRM_POLL_MS = 10;

/** Gives pi one message at a time, and finds out whether pi took it. */
export class Handover {
  private inputs = 0;
  private userMessages = 0;
  private piConfirms = false;

  constructor(
    private readonly host: Host,
    private readonly runs: RunTracker,
  ) {
    host.onPi('input', ({ source }) => {
      if (source === 'extension') this.inputs++;
    });
    host.onPi('message_start', ({ message }) => {
      if (message.role === 'user') this.userMessages++;
    });
  }

  /** Resolves once pi has taken the message, long before the answer. */
  submit(message: Outgoing): Promise<Delivery> {
    const { host, runs } = this;
    const { text, deliverAs, expand = false } = message;
    let onStart: (prompt: string) => void = () => undefined;
    return new Promise<Delivery>((resolve, reject) => {
      if (expand) this.assertExpandable(text);
      const taken = (): void => resolve(host.isLive && host.ctx.hasPendingMessages() ? 'queued' : 'delivered');
      // 1.x names what it did. 0.73 passes a boolean, and is streaming by now only if it queued.
      const preflightResult = (result: string | boolean): void => {
        this.piConfirms = true;
        if (result !== false)
          resolve(result === 'queued' || (result === true && runs.isRunning) ? 'queued' : 'delivered');
      };
      // On a pi that never calls that, the start of a run with our text must do.
      onStart = (prompt) => {
        if (!this.piConfirms && (expand || prompt.includes(text))) resolve('delivered');
      };
      runs.on('started', onStart);
      const options = { expandPromptTemplates: expand, streamingBehavior: deliverAs, preflightResult };
      (promptSession(host, text, { ...options, source: 'extension' }) ?? this.sendAndWatch(message)).then(
        taken,
        reject,
      );
    }).finally(() => runs.off('started', onStart));
  }

  /** The public call gives no result, so we watch for the message to show up in pi's queue or conversation. */
  private async sendAndWatch({ text, deliverAs, expand }: Outgoing): Promise<void> {
    const { host, runs, inputs, userMessages } = this;
    const wasIdle = runs.doing === 'idle';
    if (expand) submitAsCommand(host, text, deliverAs);
    else host.pi.sendUserMessage(text, { deliverAs });
    const deadline = Date.now() + CONFIRM_TIMEOUT_MS;
    // pi may compact, for any time, before it starts on the message.
    while (host.isLive && (Date.now() < deadline || (wasIdle && runs.isRunning))) {
      await delay(CONFIRM_POLL_MS);
      if (this.inputs > inputs && (this.userMessages > userMessages || host.ctx.hasPendingMessages())) return;
    }
    throw new Error('pi has not confirmed the message. Its terminal may say why.');
  }

  /** pi sends `/name` to the model as it stands when the skill or template has gone, or a skill's file has. */
  private assertExpandable(text: string): void {
    const [typed = ''] = text.split(' ', 1);
    const command = this.host.pi
      .getCommands()
      .find(({ name, source }) => `/${name}` === typed && source !== 'extension');
    if (!command) throw new Error(`${typed} no longer exists.`);
    try {
      if (command.source === 'skill') accessSync(command.sourceInfo.path, constants.R_OK);
    } catch {
      throw new Error(`The file of ${typed}, ${tildePath(command.sourceInfo.path)}, cannot be read.`);
    }
  }
}
