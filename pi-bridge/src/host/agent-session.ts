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
