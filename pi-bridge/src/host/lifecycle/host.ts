import type {
  AgentSession,
  AgentSessionEvent,
  ExtensionAPI,
  ExtensionContext,
  SessionStartEvent,
} from '@mariozechner/pi-coding-agent';
import { EventEmitter } from 'node:events';
import { onExit } from 'signal-exit';
import { messageOf } from '../../../../common/src/protocol/errors';
import { printable } from '../../../../common/src/protocol/text';
import { sessionBehind } from '../internals/agent-session';
import { runsInTerminal, type TerminalMode, terminalModeBehind } from '../internals/terminal-mode';
import { watchForUnload } from '../internals/unload';
import { Gate } from './gate';

/** Events that arrive for every streamed chunk, and change nothing that we show. */
const CHUNK_EVENTS = new Set(['message_update', 'tool_execution_update', 'bash_execution_update']);

type AnyHandler = (event: never, ctx: ExtensionContext) => unknown;
type Subscribe = (event: string, handler: AnyHandler) => void;

interface HostEvents {
  /** Something that clients show may have changed. At most once a turn. */
  change: [];
  /** The live session's own events, without the streamed chunks. */
  session: [AgentSessionEvent];
  /** Every extension has started, and pi takes requests. */
  settled: [reason: SessionStartEvent['reason']];
  /** pi is quitting, or no longer loads the bridge. */
  gone: [];
  /** The process has been told to end. */
  signalled: [];
  /** The process is ending, and only synchronous work gets done. On a signal, 0.73 gives no other warning. */
  exit: [];
}

/**
 * The interactive pi that the bridge lives in. pi replaces its API objects at every new, resume, fork and
 * reload, and using an old one can end the process. So nothing keeps `pi`, `ctx` or `session`: read them
 * from here each time, and only from within `host/`.
 */
export class Host extends EventEmitter<HostEvents> {
  readonly gate = new Gate();
  terminal: TerminalMode = {};
  isExiting = false;
  private live: { pi: ExtensionAPI; ctx: ExtensionContext; session: AgentSession | undefined } | undefined;
  private readonly handlers: [event: string, handler: AnyHandler][] = [];
  private readonly everyModeSetups: ((pi: ExtensionAPI, isFirstCopy: () => boolean) => void)[] = [];
  private readonly firstCopies = new WeakMap<SessionStartEvent, ExtensionAPI>();
  private reopenGate = this.gate.hold();
  private unsubscribe: (() => void) | undefined;
  private stopWatchingUnload: (() => void) | undefined;
  private stopWatchingExit: (() => void) | undefined;
  private changeQueued = false;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** Like `pi.on`, for the life of the process, and deaf to subagents and other modes. Call it while wiring. */
  readonly onPi = ((event: string, handler: AnyHandler) => {
    this.handlers.push([event, handler]);
  }) as unknown as ExtensionAPI['on'];

  /**
   * Calls `setup` with each API object pi hands out, in print and RPC mode and for subagents too. Its handlers
   * must do nothing unless `isFirstCopy()`, because the bridge can be loaded twice.
   */
  inEveryMode(setup: (pi: ExtensionAPI, isFirstCopy: () => boolean) => void): void {
    this.everyModeSetups.push(setup);
  }

  get isLive(): boolean {
    return this.live !== undefined;
  }

  get pi(): ExtensionAPI {
    return this.current().pi;
  }

  get ctx(): ExtensionContext {
    return this.current().ctx;
  }

  get session(): AgentSession {
    const { session } = this.current();
    if (!session) throw new Error('This version of pi does not let the bridge do that. Update Pi Palette.');
    return session;
  }

  /** For what must keep working on a pi whose session we cannot reach. */
  get sessionIfReachable(): AgentSession | undefined {
    return this.live?.session;
  }

  get sessionId(): string {
    return this.ctx.sessionManager.getSessionId();
  }

  get cwd(): string {
    return this.ctx.cwd;
  }

  /** Tells listeners on the next turn, by when pi has updated its own flags. */
  changed(): void {
    if (this.changeQueued) return;
    this.changeQueued = true;
    setImmediate(() => {
      this.changeQueued = false;
      this.announce('change');
    });
  }

  /** Called each time pi runs the extension's factory. */
  attach(pi: ExtensionAPI): void {
    this.stopWatchingUnload?.();
    let isFirstCopy = false;
    let startReason: SessionStartEvent['reason'] | undefined;
    pi.on('session_start', (event, ctx) => {
      isFirstCopy = (this.firstCopies.get(event) ?? pi) === pi;
      if (!isFirstCopy) return;
      this.firstCopies.set(event, pi);
      // A subagent can borrow its parent's terminal, but never while the parent is between sessions.
      if (this.live || !runsInTerminal(ctx)) return;
      startReason = event.reason;
      this.start(pi, ctx);
    });
    const on = (event: string, handler: AnyHandler): void => {
      (pi.on as unknown as Subscribe)(event, (payload, ctx) =>
        this.live?.pi === pi ? handler(payload, ctx) : undefined,
      );
    };
    on('session_shutdown', () => {
      this.reopenGate();
      this.reopenGate = this.gate.hold();
    });
    for (const [event, handler] of this.handlers) on(event, handler);
    for (const setup of this.everyModeSetups) setup(pi, () => isFirstCopy);
    // pi sends this after the last extension's session_start, and redraws right after it.
    on('resources_discover', () => {
      setImmediate(() => {
        if (this.live?.pi === pi && startReason) this.settle(startReason);
      });
    });
    on('session_shutdown', ({ reason }: { reason: string }) => {
      this.stop(reason === 'quit');
    });
  }

  private current(): NonNullable<Host['live']> {
    if (!this.live) throw new Error('pi is between two sessions. Try again in a moment.');
    return this.live;
  }

  private start(pi: ExtensionAPI, ctx: ExtensionContext): void {
    // This also covers the signals that end a process with no exit event, and only when they really end it.
    this.stopWatchingExit ??= onExit(this.exit);
    // First and once, so that ours is gone by the time that library counts the listeners.
    for (const signal of ['SIGTERM', 'SIGHUP'] as const)
      process.off(signal, this.signalled).prependOnceListener(signal, this.signalled);
    const session = sessionBehind(ctx);
    this.live = { pi, ctx, session };
    this.terminal = terminalModeBehind(ctx) ?? {};
    this.unsubscribe = session?.subscribe((event) => {
      if (CHUNK_EVENTS.has(event.type)) return;
      this.announce('session', event);
      this.changed();
    });
  }

  private settle(reason: SessionStartEvent['reason']): void {
    this.reopenGate();
    this.announce('settled', reason);
    this.changed();
  }

  private stop(quitting: boolean): void {
    this.unsubscribe?.();
    this.live = undefined;
    if (quitting) this.announce('gone');
    else this.stopWatchingUnload = watchForUnload(this.terminal, this.unloaded);
  }

  private readonly signalled = (): void => this.announce('signalled');

  private readonly unloaded = (): void => {
    this.gate.turnAway('pi no longer loads the bridge.');
    this.announce('gone');
    this.stopWatchingExit?.();
    this.stopWatchingExit = undefined;
  };

  private readonly exit = (): void => {
    if (this.isExiting) return;
    this.isExiting = true;
    this.announce('exit');
  };

  /** An exception that leaves a timer or one of pi's listeners would end pi. Nor may it cost the other listeners. */
  private announce<Event extends keyof HostEvents>(event: Event, ...args: HostEvents[Event]): void {
    for (const listener of (this as EventEmitter).rawListeners(event)) {
      try {
        Reflect.apply(listener, this, args);
      } catch (error) {
        this.live?.ctx.ui.notify(`Pi Palette: ${printable(messageOf(error))}`, 'error');
      }
    }
  }
}
