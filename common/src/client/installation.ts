import path from 'node:path';
import { printable } from '../protocol/text';
import { packageNameIn } from '../storage/package-name';

export const INSTALL_PI = 'npm install -g @earendil-works/pi-coding-agent';

/** The folders in the output of `pi list` whose package is the bridge, as built or as this whole repository. */
export function bridgesIn(list: string): string[] {
  const lines = printable(list)
    .split('\n')
    .map((line) => line.trim());
  return lines.filter(
    (line) => path.isAbsolute(line) && ['pi-palette-bridge', 'pi-palette'].includes(packageNameIn(line) ?? ''),
  );
}
