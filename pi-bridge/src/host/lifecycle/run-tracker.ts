import { EventEmitter } from 'node:events';
import { isSettling, reportSessionChanges, sessionFlags } from '../internals/session';
import type { AgentMessage } from '../messages/user-messages';
import type { Host } from './host';

export type Reply = Extract<AgentMessage, { role: 'assistant' }>;

export interface RunEnding {
  ended: 'finished' | 'failed' | 'stopped';
  /** Why it failed. */
  problem?: string;
}

/** 0.73 turns idle some time after its last event, so a working pi is also looked at this often. */
const RECHECK_MS = 100;

/** After each of these, something that clients show may have changed. */
const CHANGES = [
  'input',
  'agent_start',
  'message_end',
  'agent_end',
  'agent_settled',
  'model_select',
  'thinking_level_select',
  'session_info_changed',
  'session_before_compact',
  'session_compact',
  'session_compact_failed',
  'session_before_tree',
  'session_tree',
] as const;

export function endingOf({ stopReason, errorMessage }: Reply): RunEnding {
  if (stopReason === 'error') return { ended: 'failed', problem: errorMessage };
  return { ended: stopReason === 'aborted' ? 'stopped' : 'finished' };
}

/**
 * Says whether pi is running, what it is doing and how that ended. Retries, compactions and queued messages on the
 * way belong to one run, although pi announces a start and an end for each. Listeners must not throw.
 */
export class RunTracker extends EventEmitter<{ started: [prompt: string]; ended: [RunEnding] }> {
  /** Of the last run, or of a compaction outside any run. */
  ending: RunEnding = { ended: 'finished' };
  private isUnderWay = false;
  private isSummarising = false;
  private recheck: NodeJS.Timeout | undefined;

  constructor(private readonly host: Host) {
    super();
    reportSessionChanges(host);
    for (const event of CHANGES) host.onPi(event as 'input', () => host.changed());
    this.followRuns();
    this.followSummaries();
    host.on('change', () => this.endRunIfIdle());
  }

  get doing(): 'idle' | 'working' | 'compacting' {
    if (!this.host.isLive) return 'idle';
    const isIdle = this.host.ctx.isIdle();
    const { isCompacting = this.isSummarising && !isIdle, isRetrying = false } = sessionFlags(this.host) ?? {};
    if (isCompacting) return 'compacting';
    return isIdle && !isRetrying && !isSettling(this.host) ? 'idle' : 'working';
  }

  get isRunning(): boolean {
    return this.doing !== 'idle';
  }

  /** False while pi compacts, finishes a run or (0.73) waits to retry. It would reject, put off or lose a message. */
  get takesMessages(): boolean {
    return this.doing === (this.host.ctx.isIdle() ? 'idle' : 'working');
  }

  private followRuns(): void {
    const { host } = this;
    let prompt = '';
    host.onPi('before_agent_start', (event) => {
      this.end();
      prompt = 'prompt' in event ? event.prompt : '';
    });
    host.onPi('agent_start', () => {
      const isNew = !this.isUnderWay;
      this.isUnderWay = true;
      this.isSummarising = false;
      this.ending = { ended: 'stopped' };
      if (isNew) this.emit('started', prompt);
      prompt = '';
    });
    host.onPi('agent_end', ({ messages }, ctx) => {
      const reply = messages.findLast((message) => message.role === 'assistant');
      if (reply && !ctx.signal?.aborted) this.ending = endingOf(reply);
    });
    host.onPi('session_shutdown', () => this.end());
  }

  private followSummaries(): void {
    const { host } = this;
    const note = (isSummarising: boolean, ending: RunEnding): void => {
      this.isSummarising = isSummarising;
      if (!this.isUnderWay) this.ending = ending;
    };
    // Older pis announce no failure, so a summary counts as stopped until pi says otherwise.
    host.onPi('session_before_compact', () => note(true, { ended: 'stopped' }));
    host.onPi('session_before_tree', () => note(true, { ended: 'stopped' }));
    host.onPi('session_compact', () => note(false, { ended: 'finished' }));
    host.onPi('session_tree', () => note(false, { ended: 'finished' }));
    host.onPi('session_compact_failed', ({ aborted, errorMessage }) =>
      note(false, aborted ? { ended: 'stopped' } : { ended: 'failed', problem: errorMessage }),
    );
  }

  private endRunIfIdle(): void {
    clearInterval(this.recheck);
    const seen = this.doing;
    if (seen === 'idle') this.end();
    else
      this.recheck = setInterval(
        () => this.host.safely(() => this.doing !== seen && this.host.changed()),
        RECHECK_MS,
      ).unref();
  }

  private end(): void {
    if (!this.isUnderWay) return;
    this.isUnderWay = false;
    this.emit('ended', this.ending);
  }
}
