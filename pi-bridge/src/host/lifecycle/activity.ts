import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Activity, PiLocation, PiState } from '../../../../common/src/protocol/state';
import { realPath } from '../../../../common/src/storage/paths';
import { DIALOG_IS_OPEN, type Dialogs } from '../dialogs/dialogs';
import { abortShellCommand, abortSummaries, hasUnreportedWork } from '../internals/session';
import type { Outbox } from '../messages/outbox';
import { currentModelId } from '../sessions/models';
import { currentSession } from '../sessions/sessions';
import type { Host } from './host';
import type { RunTracker } from './run-tracker';

/** pi announces no end of a `!` shell command, so a wait also looks again this often. */
const RECHECK_MS = 200;
const STOP_TIMEOUT_MS = 10_000;

/** Whether pi is free for the next action, and the ways to wait for it or stop it. */
export class PiActivity {
  private lastTurn = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly dialogs: Dialogs,
    private readonly outbox: Outbox,
    private readonly runs: RunTracker,
  ) {}

  get current(): Activity {
    return this.dialogs.open.length > 0 ? 'waiting' : this.runs.doing;
  }

  get isBusy(): boolean {
    return !this.host.gate.isOpen || this.current !== 'idle' || !this.outbox.isEmpty || hasUnreportedWork(this.host);
  }

  /** Undefined while pi is between sessions. */
  locationIfLive(): PiLocation | undefined {
    return this.host.isLive ? this.location() : undefined;
  }

  state(): PiState {
    const { ctx, pi } = this.host;
    const percent = ctx.getContextUsage()?.percent;
    return {
      ...this.location(),
      model: currentModelId(this.host),
      thinking: pi.getThinkingLevel(),
      activity: this.current,
      dialog: this.dialogs.waiting,
      contextPercent: typeof percent === 'number' ? Math.round(percent) : undefined,
    };
  }

  /** Resolves just after pi was idle, in whatever session it is in by then. Check `isBusy` before acting on that. */
  untilIdle(signal: AbortSignal): Promise<void> {
    return this.until(() => !this.isBusy, signal);
  }

  /**
   * Stops whatever pi is doing, after `keep` has the messages that were waiting. Left in pi's queue, they would
   * go out with some later prompt. Open questions are declined: switching sessions under one hangs pi's input.
   */
  async stop(keep: (texts: string[]) => Promise<string>): Promise<string> {
    // Outside a run, such a dialog is something that the user has opened, and may be working in.
    if (!this.runs.isRunning && this.dialogs.open.some(({ kind }) => kind !== 'select')) {
      throw new Error(DIALOG_IS_OPEN);
    }
    const kept = keep(this.outbox.takeAll().map(({ text }) => text));
    const timeout = AbortSignal.timeout(STOP_TIMEOUT_MS);
    await this.until(() => this.interrupt(), timeout).catch(async (error: unknown) => {
      throw timeout.aborted ? new Error(`pi has not stopped yet. ${await kept}`.trim()) : error;
    });
    return kept;
  }

  /** pi must be idle, or it quits only after its run. What is in its editor is gone. */
  quit(): void {
    this.host.ctx.shutdown();
  }

  private location(): PiLocation {
    const { id, name, file } = currentSession(this.host);
    return { cwd: realPath(this.host.cwd), sessionId: id, sessionName: name, sessionFile: file };
  }

  /** Returns whether pi has stopped. Called until it has, since a declined question can lead to another. */
  private interrupt(): boolean {
    if (!this.isBusy) return true;
    abortSummaries(this.host);
    abortShellCommand(this.host);
    this.host.ctx.abort();
    for (const dialog of this.dialogs.open.toReversed()) dialog.answer(null);
    return false;
  }

  /** Waiting callers resume one per turn of the event loop, so that each sees what the one before has started. */
  private async until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    await new Promise<void>((resolve, reject) => {
      const check = (): void => {
        try {
          signal.throwIfAborted();
          if (!this.host.isLive || !this.host.gate.isOpen || !condition()) return;
          resolve();
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        clearInterval(timer);
        this.host.off('change', check);
      };
      const timer = setInterval(check, RECHECK_MS).unref();
      this.host.on('change', check);
      check();
    });
    await (this.lastTurn = this.lastTurn.then(() => nextTurn()));
  }
}
