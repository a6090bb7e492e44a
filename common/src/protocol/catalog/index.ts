import { capabilityCommands } from './capabilities';
import type { ActionSpec } from './command';
import { coreCommands } from './core';
import { editorCommands } from './editor';
import { reviewCommands } from './review';
import { sessionCommands } from './sessions';
import { slashCommands } from './slash';
import { stashCommands } from './stash';

/** Every VS Code command. The manifest, the keybinding schema and the command reference are generated from it. */
export const catalog = {
  ...coreCommands,
  ...sessionCommands,
  ...slashCommands,
  ...stashCommands,
  ...capabilityCommands,
  ...editorCommands,
  ...reviewCommands,
};

export type CommandId = keyof typeof catalog;
export type ArgsOf<Spec> = Spec extends ActionSpec<infer Args> ? Args : never;
