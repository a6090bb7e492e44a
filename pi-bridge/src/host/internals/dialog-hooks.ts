import type { ExtensionUIDialogOptions } from '@mariozechner/pi-coding-agent';
import { type Component, truncateToWidth } from '@mariozechner/pi-tui';
import type { Notice, Question } from '../../../../common/src/protocol/interaction';
import { newestComponent, textIn } from './dialog-components';
import type { TerminalMode } from './terminal-mode';
import { wrapMethod } from './wrap-method';

/** What an extension draws itself. */
export interface CustomScreen {
  /** Absent until the extension has made it. */
  component?: Component;
  /** A line of ours to draw above it. */
  banner?: string;
}

/** A dialog that pi has just drawn. */
export interface Drawn<Result> {
  /** Absent for a custom screen. */
  question?: Question;
  replacesEditor?: boolean;
  screen?: CustomScreen;
  /** Settles when the dialog ends in the terminal. */
  shown: Promise<Result | undefined>;
  /** What the extension gets for an answer to `question`. */
  resultOf?: (answer: string) => Result | undefined;
  /** Takes it off the screen. */
  close: () => void;
  /** What has been typed into it. */
  typed?: () => string;
  /** The extension's own way to withdraw it. */
  signal?: AbortSignal;
}

interface Hooks {
  /** Returns what the extension waits on in place of `shown`. */
  track<Result>(drawn: Drawn<Result>): Promise<Result | undefined>;
  notified(notice: Notice): void;
}

/** Extensions are often plain JavaScript, and pi draws whatever they pass. */
function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function closable(settings?: ExtensionUIDialogOptions): [ExtensionUIDialogOptions, close: () => void] {
  const closing = new AbortController();
  const signal = settings?.signal ? AbortSignal.any([settings.signal, closing.signal]) : closing.signal;
  return [{ ...settings, signal }, () => closing.abort()];
}

/**
 * pi has no hook for extensions' dialogs, so we wrap the methods behind `ctx.ui`. Those outlive every session,
 * and also serve the contexts that shortcuts get. Returns whether this pi has them.
 */
export function hookDialogs(terminal: TerminalMode, hooks: Hooks): boolean {
  const select = terminal.showExtensionSelector?.bind(terminal);
  const input = terminal.showExtensionInput?.bind(terminal);
  const editor = terminal.showExtensionEditor?.bind(terminal);
  const custom = terminal.showExtensionCustom?.bind(terminal);
  const notify = terminal.showExtensionNotify?.bind(terminal);
  if (!select || !input || !editor || !custom || !notify) return false;

  // pi draws a confirmation as a selection between Yes and No.
  terminal.showExtensionSelector = (title, options, given) => {
    const [settings, close] = closable(given);
    const shown = select(title, options, settings);
    if (given?.signal?.aborted || !Array.isArray(options)) return shown;
    const choices = options.map((option: unknown, at) => ({ id: String(at), label: String(option) }));
    const question: Question = { kind: 'select', title: asText(title), choices };
    return hooks.track({ question, shown, close, resultOf: (id) => options[Number(id)] });
  };

  terminal.showExtensionInput = (title, placeholder, given) => {
    const [settings, close] = closable(given);
    const shown = input(title, placeholder, settings);
    if (given?.signal?.aborted) return shown;
    const component = newestComponent(terminal, 'input');
    const question: Question = { kind: 'input', title: asText(title), placeholder: asText(placeholder) };
    return hooks.track({
      question,
      shown,
      close,
      resultOf: String,
      typed: () => textIn(component),
      signal: given?.signal,
    });
  };

  terminal.showExtensionEditor = (title, prefill) => {
    const shown = editor(title, prefill);
    const component = newestComponent(terminal, 'editor');
    const untouched = textIn(component);
    return hooks.track({
      question: { kind: 'editor', title: asText(title), value: asText(prefill) },
      shown,
      // This dialog takes no signal.
      close: () => component.onCancelCallback?.(),
      resultOf: String,
      typed: () => (textIn(component) === untouched ? '' : textIn(component)),
    });
  };

  terminal.showExtensionCustom = ((factory, settings) => {
    const layout = settings?.overlayOptions;
    const isDecoration = typeof layout === 'object' && layout.nonCapturing;
    if (isDecoration) return custom(factory, settings);
    let finish: ((result: undefined) => void) | undefined;
    const screen: CustomScreen = {};
    const adopt = (component: Component): Component => {
      // A factory that has called `done` at once may return nothing.
      if (!(component as Component | undefined)) return component;
      wrapMethod(component, 'render', (render, [width]) =>
        screen.banner ? [truncateToWidth(screen.banner, Number(width)), ...(render() as string[])] : render(),
      );
      return (screen.component = component);
    };
    const shown = custom<unknown>(
      (tui, theme, keys, done) => Promise.resolve(factory(tui, theme, keys, (finish = done))).then(adopt),
      settings,
    );
    return hooks.track({ screen, replacesEditor: !settings?.overlay, shown, close: () => finish?.(undefined) });
  }) as typeof custom;

  terminal.showExtensionNotify = (message, type) => {
    notify(message, type);
    hooks.notified({ message: asText(message), level: type === 'error' || type === 'warning' ? type : 'info' });
  };
  return true;
}
