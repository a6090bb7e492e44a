import type { ExtensionAPI, ExtensionContext, SessionEntry, ToolInfo } from '@mariozechner/pi-coding-agent';
import { printable } from '../../../../common/src/protocol/text';
import { notifyInTerminal } from '../terminal/terminal';
import { withheldTools } from '../tools/withheld-tools';
import type { Host } from './host';
import { projectTrust } from './trust';

type AnyHandler = (event: never) => unknown;
type Subscribe = (event: string, handler: AnyHandler) => void;

const CONVERSATION_ENTRIES = ['message', 'custom_message', 'compaction', 'branch_summary', 'context_edit'];

/**
 * The session that this process was started for, in the terminal, print and RPC mode alike. One that starts
 * while it is running is a subagent's, and is never heard from here.
 */
export class MainSession {
  private live: { pi: ExtensionAPI; ctx: ExtensionContext } | undefined;
  private readonly handlers: [event: string, handler: AnyHandler][] = [];

  constructor(private readonly host: Host) {
    host.inEveryMode((pi, isFirstCopy) => {
      pi.on('session_start', (_event, ctx) => {
        if (isFirstCopy() && (!this.live || this.isInTerminal(pi))) this.live = { pi, ctx };
      });
      for (const [event, handler] of this.handlers) {
        (pi.on as unknown as Subscribe)(event, (payload) => (this.live?.pi === pi ? handler(payload) : undefined));
      }
      pi.on('session_shutdown', () => {
        if (this.live?.pi === pi) this.live = undefined;
      });
    });
  }

  /** Like `pi.on`, for the life of the process. Call it while wiring. */
  readonly on = ((event: string, handler: AnyHandler) => {
    this.handlers.push([event, handler]);
  }) as unknown as ExtensionAPI['on'];

  get cwd(): string {
    return this.current.ctx.cwd;
  }

  get isProjectTrusted(): boolean {
    return projectTrust(this.current.ctx) !== false;
  }

  /** Nothing has been said in it, and it is no copy of another. */
  get isFresh(): boolean {
    const hasParent = this.current.ctx.sessionManager.getHeader()?.parentSession !== undefined;
    return !hasParent && !this.entries().some(({ type }) => CONVERSATION_ENTRIES.includes(type));
  }

  get activeTools(): string[] {
    return this.current.pi.getActiveTools();
  }

  /** Active or not; without pi's own, those of a program that embeds pi, and ours that are switched off. */
  extensionTools(): ToolInfo[] {
    return this.current.pi
      .getAllTools()
      .filter(({ name, sourceInfo }) => !['builtin', 'sdk'].includes(sourceInfo.source) && !withheldTools.has(name));
  }

  /** Leaves all other tools alone, and pi too when there is nothing to change. */
  switchTools({ on = [], off = [] }: { on?: string[]; off?: string[] }): void {
    const active = this.activeTools;
    const kept = active.filter((name) => !off.includes(name));
    const added = on.filter((name) => !active.includes(name));
    if (kept.length < active.length || added.length > 0) this.current.pi.setActiveTools([...kept, ...added]);
  }

  /** The data of the custom entries of one type, from every branch, oldest first. */
  stored(customType: string, entries = this.entries()): unknown[] {
    return entries.flatMap((entry) => (entry.type === 'custom' && entry.customType === customType ? [entry.data] : []));
  }

  /** What `stored` gave when the model last answered on this branch. */
  storedAtLastReply(customType: string): unknown[] {
    const branch = this.current.ctx.sessionManager.getBranch();
    const reply = branch.findLast((entry) => entry.type === 'message' && entry.message.role === 'assistant');
    const entries = this.entries();
    return this.stored(customType, entries.slice(0, entries.findIndex(({ id }) => id === reply?.id) + 1));
  }

  store(customType: string, data: unknown): void {
    this.current.pi.appendEntry(customType, data);
  }

  /** Whether some other extension has a command of this name. */
  hasRival(ours: { name: string; description: string }): boolean {
    return this.current.pi
      .getCommands()
      .some(
        ({ name, description, source }) =>
          source === 'extension' && name.replace(/:\d+$/, '') === ours.name && description !== ours.description,
      );
  }

  setStatus(key: string, text: string | undefined): void {
    this.current.ctx.ui.setStatus(key, text);
  }

  warn(message: string): void {
    const { pi, ctx } = this.current;
    if (this.isInTerminal(pi)) notifyInTerminal(this.host, { message, level: 'warning' });
    else if (ctx.hasUI) ctx.ui.notify(printable(message), 'warning');
    else process.stderr.write(`Warning: ${printable(message)}\n`);
  }

  private entries(): SessionEntry[] {
    return this.current.ctx.sessionManager.getEntries();
  }

  private isInTerminal(pi: ExtensionAPI): boolean {
    return this.host.isLive && this.host.pi === pi;
  }

  private get current(): NonNullable<MainSession['live']> {
    if (!this.live) throw new Error('pi is between two sessions. Try again in a moment.');
    return this.live;
  }
}
