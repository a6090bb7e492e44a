import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Activity, PiLocation, PiState } from '../../../../common/src/protocol/state';
import { realPath } from '../../../../common/src/storage/paths';
import { DIALOG_IS_OPEN, type Dialogs } from '../dialogs/dialogs';
import { isAcceptingPrompt } from '../internals/agent-session';
import type { Outbox } from '../messages/outbox';
import { currentModelId } from '../sessions/models';
import { currentSession } from '../sessions/sessions';
import type { Host } from './host';

/** pi announces no end of a `!` shell command, so a wait also looks again this often. */
const RECHECK_MS = 200;
const STOP_TIMEOUT_MS = 10_000;

/** What pi is doing, and the ways to wait for it or stop it. */
export class PiActivity {
  private lastTurn = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly dialogs: Dialogs,
    private readonly outbox: Outbox,
  ) {
    const changed = (): void => {
      host.changed();
    };
    host.onPi('model_select', changed);
    host.onPi('session_tree', changed);
  }

  get current(): Activity {
    if (this.dialogs.open.length > 0) return 'waiting';
    const session = this.host.sessionIfReachable;
    if (session?.isCompacting) return 'compacting';
    return !this.host.ctx.isIdle() || session?.isRetrying ? 'working' : 'idle';
  }

  /** Whether a message sent now would have to wait for a run or a compaction. */
  get isRunning(): boolean {
    const { isStreaming, isCompacting, isRetrying } = this.host.session;
    return isStreaming || isCompacting || isRetrying;
  }

  get isBusy(): boolean {
    if (!this.host.gate.isOpen) return true;
    const { session } = this.host;
    return this.current !== 'idle' || !this.outbox.isEmpty || session.isBashRunning || isAcceptingPrompt(session);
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
    if (!this.isRunning && this.dialogs.open.some(({ question }) => question?.kind !== 'select')) {
      throw new Error(DIALOG_IS_OPEN);
    }
    const kept = keep(this.outbox.takeAll().map(({ text }) => text));
    const timeout = AbortSignal.timeout(STOP_TIMEOUT_MS);
    await this.until(() => this.interrupt(), timeout).catch(async (error: unknown) => {
      throw timeout.aborted ? new Error(`pi has not stopped yet. ${await kept}`.trim()) : error;
    });
    return kept;
  }

  private location(): PiLocation {
    const { id, name, file } = currentSession(this.host);
    return { cwd: realPath(this.host.cwd), sessionId: id, sessionName: name, sessionFile: file };
  }

  /** Returns whether pi has stopped. Called until it has, since a declined question can lead to another. */
  private interrupt(): boolean {
    if (!this.isBusy) return true;
    const { session } = this.host;
    session.abortCompaction();
    session.abortBranchSummary();
    session.abortBash();
    session.abort().catch(() => undefined);
    for (const dialog of this.dialogs.open.toReversed()) dialog.answer(null);
    return false;
  }

  /** Those who wait go on one a turn, so that each can see what the one before has started. */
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
