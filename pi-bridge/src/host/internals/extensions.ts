import { getKeybindings } from '../../pi/tui';
import type { Host } from '../lifecycle/host';

/** Calls a command's handler, whose failure pi's own dispatch would hide. Undefined if this pi does not allow it. */
export function callCommand({ internals }: Host, name: string, args: string): Promise<void> | undefined {
  const runner = internals.get('extensions')?.session.extensionRunner;
  const command = runner?.getCommand(name);
  return runner && command && Promise.resolve(command.handler(args, runner.createCommandContext()));
}

export function seesCommandsEnd({ internals }: Host): boolean {
  return internals.get('extensions') !== undefined;
}

/** Whether an extension has registered the key, with its modifiers in any order. */
export function isShortcutTaken({ internals }: Host, key: string): boolean {
  const sorted = (id: string): string => id.toLowerCase().split('+').sort().join('+');
  // With pi's own keys, so that a shortcut which pi refuses does not count.
  const taken =
    internals.get('extensions')?.session.extensionRunner.getShortcuts(getKeybindings().getResolvedBindings()).keys() ??
    [];
  return [...taken].some((other) => sorted(other) === sorted(key));
}

export function loadedExtensionFiles({ internals }: Host): string[] | undefined {
  const loader = internals.get('extensions')?.session.resourceLoader;
  return loader?.getExtensions().extensions.map(({ resolvedPath }) => resolvedPath);
}
