import type { AgentSession, ExtensionContext, ExtensionUIContext } from '@earendil-works/pi-coding-agent';
import type { Component, EditorComponent, TUI } from '@earendil-works/pi-tui';
import { type PiPackages, piPackages } from '../../pi/packages';
import { wrapMethod } from './wrap-method';

/** The private members of the components that pi draws for `input` and `editor`. None exists to check at start. */
export type TextComponent = Partial<{
  input: { getValue(): string };
  editor: { getExpandedText(): string };
  onCancelCallback: () => void;
}>;

export interface OverlayEntry {
  component: Component;
  preFocus: Component | null;
}

/** pi's terminal front end, which lives as long as the process. */
interface TerminalMode {
  session: AgentSession;
  runtimeHost: object;
  defaultEditor: { disableSubmit?: boolean };
  /** The default one, or an extension's. */
  editor: EditorComponent & { focused?: boolean };
  extensionDialogs: { component: TextComponent }[];
  /** Before 1.4 there is one of each, while it is open. */
  extensionInput?: TextComponent;
  extensionEditor?: TextComponent;
  showExtensionCustom: ExtensionUIContext['custom'];
  showSettingsSelector(): void;
  updateTerminalTitle(): void;
  compactionQueuedMessages: { text: string; mode: 'steer' | 'followUp' }[];
  updatePendingMessagesDisplay(): void;
}

/** Any part of this may be missing in a later pi, so it is reached only through `Internals`. */
export interface PiObjects {
  classes: PiPackages['agent'];
  session: AgentSession;
  terminal: TerminalMode;
  tui: TUI & { stopped: boolean; overlayStack: OverlayEntry[]; requestImmediateRender(): void };
}

/**
 * Finds the object behind one of pi's public calls, by noting what `method` is called on during `trigger`.
 * Nothing stays patched, and it also works when the bridge first loads during `/reload`.
 */
function receiverOf(owner: { prototype: object } | undefined, method: string, trigger: () => void): unknown {
  let receiver: unknown;
  const unwrap = wrapMethod(owner?.prototype ?? {}, method, (_proceed, _args, self) => void (receiver ??= self));
  try {
    trigger();
  } catch {
    // Our stand-in returns nothing, so pi may throw. We have the object by then.
  }
  unwrap();
  return receiver;
}

export function findPiObjects(ctx: ExtensionContext, tui: TUI | undefined): Partial<Record<keyof PiObjects, unknown>> {
  const classes = piPackages().agent;
  const clearStatus = (): void => ctx.ui.setStatus('pi-palette-probe', undefined);
  return {
    classes,
    tui,
    session: receiverOf(classes.AgentSession, 'getContextUsage', () => ctx.getContextUsage()),
    terminal: receiverOf(classes.InteractiveMode, 'setExtensionStatus', clearStatus),
  };
}
