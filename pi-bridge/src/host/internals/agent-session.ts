import { AgentSession, type ExtensionContext } from '@mariozechner/pi-coding-agent';
import { borrowReceiver } from './borrow';

/**
 * The SDK session behind an extension context. The extension API alone cannot say whether a message was
 * accepted, read the queue, or (on 0.73) switch sessions outside a typed command.
 */
export function sessionBehind(ctx: ExtensionContext): AgentSession | undefined {
  return borrowReceiver(AgentSession.prototype, 'getContextUsage', () => ctx.getContextUsage()) as
    AgentSession | undefined;
}

/** 1.x checks credentials between taking a prompt and starting its run, and counts as idle meanwhile. */
export function isAcceptingPrompt(session: AgentSession): boolean {
  return Boolean((session as unknown as { _promptPreflightCount?: number })._promptPreflightCount);
}
