import type * as Tui from '@earendil-works/pi-tui';
import { piPackages } from './packages';

// What we use of pi's terminal library. Only types are imported from the package directly.

export const {
  decodeKittyPrintable,
  Editor,
  fuzzyFilter,
  getKeybindings,
  Input,
  isKeyRelease,
  Key,
  matchesKey,
  truncateToWidth,
  visibleWidth,
  wrapTextWithAnsi,
} = piPackages().tui;
export type Editor = Tui.Editor;
export type Input = Tui.Input;
