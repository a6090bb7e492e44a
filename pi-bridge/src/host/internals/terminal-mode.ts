import {
  type AgentSession,
  type ExtensionContext,
  type ExtensionUIContext,
  InteractiveMode,
} from '@mariozechner/pi-coding-agent';
import type { EditorComponent } from '@mariozechner/pi-tui';
import { borrowReceiver } from './borrow';

/** The private members of pi's terminal front end that we use. Any of them may be missing in a later pi. */
export type TerminalMode = Partial<{
  ui: { stopped?: boolean; focusedComponent?: object | null; setFocus?: (component: object) => void };
  defaultEditor: { disableSubmit?: boolean };
  /** The default one, or an extension's. */
  editor: Partial<EditorComponent>;
  session: Partial<Pick<AgentSession, 'extensionRunner'>>;
  showSettingsSelector: () => void;
  showExtensionNotify: ExtensionUIContext['notify'];
  showExtensionSelector: ExtensionUIContext['select'];
  showExtensionInput: ExtensionUIContext['input'];
  showExtensionEditor: ExtensionUIContext['editor'];
  showExtensionCustom: ExtensionUIContext['custom'];
  getUserMessageText: (message: unknown) => string;
  compactionQueuedMessages: { text: string; mode: 'steer' | 'followUp' }[];
  updatePendingMessagesDisplay: () => void;
}>;

const PROBE = 'pi-palette-probe';

/** pi's terminal front end, which lives as long as the process. */
export function terminalModeBehind(ctx: ExtensionContext): TerminalMode | undefined {
  return borrowReceiver(InteractiveMode.prototype, 'setExtensionStatus', () => {
    ctx.ui.setStatus(PROBE, undefined);
  }) as TerminalMode | undefined;
}

export function runsInTerminal(ctx: ExtensionContext): boolean {
  const { mode } = ctx as Partial<ExtensionContext>;
  if (mode !== undefined) return mode === 'tui';
  // 0.73 has no mode, and `hasUI` is true under RPC too. Only the terminal builds a widget at once.
  let built = false;
  ctx.ui.setWidget(PROBE, () => {
    built = true;
    return { render: () => [], invalidate: () => undefined };
  });
  if (built as boolean) ctx.ui.setWidget(PROBE, undefined);
  return built;
}
