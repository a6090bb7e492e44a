import type { ExtensionUIDialogOptions } from '@mariozechner/pi-coding-agent';
import type { Host } from './host';
import type { TerminalMode } from './terminal-mode';

export interface Dialog {
  kind: 'select' | 'input' | 'editor' | 'custom';
  /** pi restores its own copy of the prompt when this dialog closes. */
  replacesEditor?: boolean;
  /** Closes the dialog as Esc would. Only where that discards nothing typed. */
  dismiss?: () => void;
}

/**
 * The dialogs that extensions have open in pi's terminal. pi has no hook for them, so we wrap the methods
 * behind `ctx.ui`. Those outlive every session, and also serve the contexts that shortcuts get.
 */
export class Dialogs {
  open: Dialog[] = [];
  private wrapped: TerminalMode | undefined;

  constructor(private readonly host: Host) {
    host.onPi('session_start', () => {
      if (this.wrapped !== host.terminal) this.wrap((this.wrapped = host.terminal));
    });
    // pi removes them from the screen without settling their promises.
    host.onPi('session_shutdown', () => {
      this.open = [];
    });
  }

  private wrap(terminal: TerminalMode): void {
    const select = terminal.showExtensionSelector?.bind(terminal);
    const input = terminal.showExtensionInput?.bind(terminal);
    const editor = terminal.showExtensionEditor?.bind(terminal);
    const custom = terminal.showExtensionCustom?.bind(terminal);
    if (!select || !input || !editor || !custom) return;

    // pi draws a confirmation as a selection between Yes and No.
    terminal.showExtensionSelector = (title, options, settings) => {
      const closing = new AbortController();
      const dismiss = (): void => {
        closing.abort();
      };
      return this.track({ kind: 'select', dismiss }, select(title, options, alsoClosedBy(closing, settings)));
    };
    terminal.showExtensionInput = (...args) => this.track({ kind: 'input' }, input(...args));
    terminal.showExtensionEditor = (...args) => this.track({ kind: 'editor' }, editor(...args));
    terminal.showExtensionCustom = (factory, settings) => {
      const shown = custom(factory, settings);
      const layout = settings?.overlayOptions;
      const isDecoration = typeof layout === 'object' && layout.nonCapturing;
      return isDecoration ? shown : this.track({ kind: 'custom', replacesEditor: !settings?.overlay }, shown);
    };
  }

  private track<Result>(dialog: Dialog, shown: Promise<Result>): Promise<Result> {
    this.open.push(dialog);
    this.host.changed();
    return shown.finally(() => {
      this.open = this.open.filter((other) => other !== dialog);
      this.host.changed();
    });
  }
}

function alsoClosedBy(closing: AbortController, settings?: ExtensionUIDialogOptions): ExtensionUIDialogOptions {
  const signal = settings?.signal ? AbortSignal.any([settings.signal, closing.signal]) : closing.signal;
  return { ...settings, signal };
}
