import type { TerminalMode } from './terminal-mode';

/** The private members of the components that pi draws for `input` and `editor`. */
export type TextComponent = Partial<{
  input: { getValue(): string };
  editor: { getExpandedText(): string };
  onCancelCallback: () => void;
}>;

type Holders = Partial<{
  extensionDialogs: { component: TextComponent }[];
  extensionInput: TextComponent;
  extensionEditor: TextComponent;
}>;

/** 1.x stacks dialogs. On 0.73 a second one takes the first one's place, and closing either clears the screen. */
export function stacksDialogs(terminal: TerminalMode): boolean {
  return (terminal as Holders).extensionDialogs !== undefined;
}

/** Call right after opening the dialog. */
export function newestComponent(terminal: TerminalMode, kind: 'input' | 'editor'): TextComponent {
  const { extensionDialogs, extensionInput, extensionEditor } = terminal as Holders;
  return extensionDialogs?.at(-1)?.component ?? (kind === 'input' ? extensionInput : extensionEditor) ?? {};
}

export function textIn({ input, editor }: TextComponent): string {
  return input?.getValue() ?? editor?.getExpandedText() ?? '';
}
