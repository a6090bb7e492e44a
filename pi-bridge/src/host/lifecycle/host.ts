import type { ExtensionAPI, ExtensionContext, SessionStartEvent } from '@earendil-works/pi-coding-agent';
import { EventEmitter } from 'node:events';
import { onExit } from 'signal-exit';
import { messageOf } from '../../../../common/src/protocol/errors';
import { printable } from '../../../../common/src/protocol/text';
import { Internals } from '../internals';
import { watchForUnload } from '../internals/unload';
import { findRenderer, type Renderer } from '../terminal/renderer';
import { Gate } from './gate';

type AnyHandler = (event: never, ctx: ExtensionContext) => unknown;
type Subscribe = (event: string, handler: AnyHandler) => void;

interface HostEvents {
  /** Something that clients show may have changed. At most once a turn. */
  change: [];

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
 * The session that this process was started for. One that starts beside it is a subagent's, and is never heard from.
 * pi replaces its API objects at every new, resume, fork and reload, and using an old one can end the process. So
 * nothing keeps `pi` or `ctx`: read them from here each time, and only from within `host/`.
 */
export class Host extends EventEmitter<HostEvents> {
  readonly gate = new Gate();
  readonly internals = new Internals();
  /** Undefined until pi has shown a terminal. */
  renderer: Renderer | undefined;
  /** The process is ending, and only synchronous work is sure to get done. */
  isExiting = false;
  private main: { pi: ExtensionAPI; ctx: ExtensionContext; isInTerminal: boolean } | undefined;
  private readonly handlers: [event: string, handler: AnyHandler, needsTerminal: boolean][] = [];
  private readonly everyModeSetups: ((pi: ExtensionAPI, isFirstCopy: () => boolean) => void)[] = [];
  private readonly firstCopies = new WeakMap<SessionStartEvent, ExtensionAPI>();
  private reopenGate = this.gate.hold();

  private stopWatchingUnload: (() => void) | undefined;
  private stopWatchingExit: (() => void) | undefined;
  private changeQueued = false;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** Like `pi.on`, for the life of the process, and only in pi's terminal. Call it while wiring. */
  readonly onPi = this.subscriber(true);
  /** The same, in print and RPC mode too. */
  readonly onPiInAnyMode = this.subscriber(false);

  /**
   * Calls `setup` with each API object pi hands out, in print and RPC mode and for subagents too. Its handlers
   * must do nothing unless `isFirstCopy()`, because the bridge can be loaded twice.
   */
  inEveryMode(setup: (pi: ExtensionAPI, isFirstCopy: () => boolean) => void): void {
    this.everyModeSetups.push(setup);
  }

  /** Whether there is a session in pi's terminal right now. */
  get isLive(): boolean {
    return this.main?.isInTerminal === true;
  }

  get pi(): ExtensionAPI {
    return this.current().pi;
  }

  get ctx(): ExtensionContext {
    return this.current().ctx;
  }

  /** Undefined before 0.79, which has no notion of trust and loads any project's settings and extensions. */
  get isProjectTrusted(): boolean | undefined {
    return (this.ctx as Partial<ExtensionContext>).isProjectTrusted?.();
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
      if (this.isLive) return;
      const renderer = findRenderer(ctx);
      if (renderer) this.start(pi, ctx, renderer);
      else if (!this.renderer) this.main ??= { pi, ctx, isInTerminal: false };
      startReason = event.reason;
    });
    const on = (event: string, handler: AnyHandler, needsTerminal = true): void => {
      (pi.on as unknown as Subscribe)(event, (payload, ctx) =>
        this.main?.pi === pi && (this.isLive || !needsTerminal) ? handler(payload, ctx) : undefined,
      );
    };
    on('session_shutdown', () => {
      this.reopenGate();
      this.reopenGate = this.gate.hold();
    });
    for (const subscription of this.handlers) on(...subscription);
    for (const setup of this.everyModeSetups) setup(pi, () => isFirstCopy);
    // pi sends this after the last extension's session_start, and redraws right after it.
    on('resources_discover', () => {
      setImmediate(() => {
        if (this.main?.pi === pi && startReason) this.settle(startReason);
      });
    });
    on('session_shutdown', ({ reason }: { reason: string }) => this.stop(reason === 'quit'), false);
  }

  /** For code that a timer or one of pi's listeners calls, where an exception would end pi. */
  safely(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.main?.ctx.ui.notify(`Pi Palette: ${printable(messageOf(error))}`, 'error');
    }
  }

  private subscriber(needsTerminal: boolean): ExtensionAPI['on'] {
    const subscribe: Subscribe = (event, handler) => this.handlers.push([event, handler, needsTerminal]);
    return subscribe as unknown as ExtensionAPI['on'];
  }

  private current(): NonNullable<Host['main']> {
    if (!this.main) throw new Error('pi is between two sessions. Try again in a moment.');
    return this.main;
  }

  private start(pi: ExtensionAPI, ctx: ExtensionContext, renderer: Renderer): void {
    // This also covers the signals that end a process with no exit event, and only when they really end it.
    this.stopWatchingExit ??= onExit(this.exit);
    // signal-exit ends the process only if no other listener is left, so ours runs first and removes itself.
    for (const signal of ['SIGTERM', 'SIGHUP'] as const)
      process.off(signal, this.signalled).prependOnceListener(signal, this.signalled);
    this.main = { pi, ctx, isInTerminal: true };
    this.renderer = renderer;
    this.internals.enterSession(ctx, renderer.tui);
  }

  private settle(reason: SessionStartEvent['reason']): void {
    this.reopenGate();
    this.announce('settled', reason);
    this.changed();
  }

  private stop(quitting: boolean): void {
    const wasLive = this.isLive;
    this.main = undefined;
    if (!wasLive) return;
    this.internals.leaveSession();
    if (quitting) this.announce('gone');
    else this.stopWatchingUnload = watchForUnload(this.internals, this.unloaded);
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

  /** One listener's failure must not cost the others their turn. */
  private announce<Event extends keyof HostEvents>(event: Event, ...args: HostEvents[Event]): void {
    for (const listener of (this as EventEmitter).rawListeners(event)) {
      this.safely(() => Reflect.apply(listener, this, args));
    }
  }
}
