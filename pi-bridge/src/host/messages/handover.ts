import { accessSync, constants } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { tildePath } from '../../../../common/src/storage/paths';
import type { Queued } from '../internals/queue';
import { promptSession } from '../internals/session';
import type { Host } from '../lifecycle/host';
import type { RunTracker } from '../lifecycle/run-tracker';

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

  /** Resolves once pi has taken the message, long before the answer. `onRefused` hears if that proves wrong. */
  async submit(message: Outgoing, onRefused: (error: unknown) => void): Promise<Delivery> {
    const { host, runs } = this;
    const { text, deliverAs, expand = false } = message;
    if (expand) this.assertExpandable(text);
    let onStart!: (prompt: string) => void;
    const started = new Promise<string>((resolve) => runs.once('started', (onStart = resolve)));
    try {
      const options = { expandPromptTemplates: expand, streamingBehavior: deliverAs, source: 'extension' } as const;
      const taken = promptSession(host, text, options) ?? this.sendAndWatch(message);
      const prompt = await Promise.race([started, taken]);
      if (typeof prompt !== 'string') return host.isLive && host.ctx.hasPendingMessages() ? 'queued' : 'delivered';
      // The run may be that of a prompt which the user entered at the same moment.
      taken.catch((error: unknown) => prompt !== text && onRefused(error));
      return 'delivered';
    } finally {
      runs.off('started', onStart);
    }
  }

  /** The public call gives no result, so we watch for the message to show up in pi's queue or conversation. */
  private async sendAndWatch({ text, deliverAs, expand }: Outgoing): Promise<void> {
    const { host, runs, inputs, userMessages } = this;
    const wasIdle = runs.doing === 'idle';
    host.pi.sendUserMessage(text, { deliverAs, expandPromptTemplates: expand });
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
