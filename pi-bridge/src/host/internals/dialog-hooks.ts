import type { ExtensionUIDialogOptions } from '@earendil-works/pi-coding-agent';
import type { Component } from '@earendil-works/pi-tui';
import type { Notice, Question } from '../../../../common/src/protocol/interaction';
import { piIsBefore } from '../../pi/agent';
import { truncateToWidth } from '../../pi/tui';
import type { Host } from '../lifecycle/host';
import { INTERNALS } from './list';
import type { TextComponent } from './objects';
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
  kind: 'select' | 'input' | 'editor' | 'custom';
  /** Absent when only the terminal can show it. */
  question?: Question;
  replacesEditor?: boolean;
  screen?: CustomScreen;
  /** Settles when the dialog ends in the terminal. */
  shown: Promise<Result | undefined>;
  /** What the extension gets for an answer to `question`. */
  resultOf?: (answer: string) => Result | undefined;
  /** Takes it off the screen. Absent when we have no hold on it. */
  close?: () => void;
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

function textIn({ input, editor }: TextComponent): string {
  return input?.getValue() ?? editor?.getExpandedText() ?? '';
}

function closable(given: unknown): [ExtensionUIDialogOptions, close: () => void, own: AbortSignal | undefined] {
  const settings = given as ExtensionUIDialogOptions | undefined;
  const closing = new AbortController();
  const signal = settings?.signal ? AbortSignal.any([settings.signal, closing.signal]) : closing.signal;
  return [{ ...settings, signal }, () => closing.abort(), settings?.signal];
}

/** Before 1.4 a second dialog takes the first one's place, and closing either clears the screen. */
export function stacksDialogs(): boolean {
  return !piIsBefore(INTERNALS.dialogStack.from);
}

/**
 * pi has no hook for extensions' dialogs, so we wrap the methods behind `ctx.ui`. Those outlive every session,
 * and also serve the contexts that shortcuts get. Returns whether this pi has them.
 */
export function hookDialogs(host: Host, hooks: Hooks): boolean {
  const terminal = host.internals.get('dialogs')?.terminal;
  if (!terminal) return false;
  const newest = (single: TextComponent | undefined): TextComponent =>
    host.internals.get('dialogStack')?.terminal.extensionDialogs.at(-1)?.component ?? single ?? {};

  // pi draws a confirmation as a selection between Yes and No.
  wrapMethod(terminal, 'showExtensionSelector', (show, [title, options, given]) => {
    const [settings, close, signal] = closable(given);
    const shown = show(title, options, settings) as Promise<unknown>;
    if (signal?.aborted || !Array.isArray(options)) return shown;
    const choices = options.map((option: unknown, at) => ({ id: String(at), label: String(option) }));
    const question: Question = { kind: 'select', title: asText(title), choices };
    return hooks.track({ kind: 'select', question, shown, close, resultOf: (id): unknown => options[Number(id)] });
  });

  wrapMethod(terminal, 'showExtensionInput', (show, [title, placeholder, given]) => {
    const [settings, close, signal] = closable(given);
    const shown = show(title, placeholder, settings) as Promise<string>;
    if (signal?.aborted) return shown;
    const component = newest(terminal.extensionInput);
    const question: Question = { kind: 'input', title: asText(title), placeholder: asText(placeholder) };
    const typed = (): string => textIn(component);
    return hooks.track({ kind: 'input', question, shown, close, resultOf: String, typed, signal });
  });

  wrapMethod(terminal, 'showExtensionEditor', (show, [title, prefill]) => {
    const shown = show() as Promise<string>;
    const component = newest(terminal.extensionEditor);
    const untouched = textIn(component);
    // This dialog takes no signal.
    const close = component.onCancelCallback?.bind(component);
    const question: Question | undefined = close && { kind: 'editor', title: asText(title), value: asText(prefill) };
    const typed = (): string => (textIn(component) === untouched ? '' : textIn(component));
    return hooks.track({ kind: 'editor', question, shown, close, resultOf: String, typed });
  });

  wrapMethod(terminal, 'showExtensionCustom', (show, args) => {
    const [factory, settings] = args as Parameters<typeof terminal.showExtensionCustom>;
    const layout = settings?.overlayOptions;
    const isDecoration = typeof layout === 'object' && layout.nonCapturing;
    if (isDecoration) return show();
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
    const shown = show((...given: Parameters<typeof factory>) => {
      finish = given[3];
      return Promise.resolve(factory(...given)).then(adopt);
    }) as Promise<unknown>;
    const close = (): void => finish?.(undefined);
    return hooks.track({ kind: 'custom', screen, replacesEditor: !settings?.overlay, shown, close });
  });

  wrapMethod(terminal, 'showExtensionNotify', (show, [message, type]) => {
    const result = show();
    hooks.notified({ message: asText(message), level: type === 'error' || type === 'warning' ? type : 'info' });
    return result;
  });
  return true;
}
