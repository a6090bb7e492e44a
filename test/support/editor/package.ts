import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { VSCE_PACKAGE } from '../../../scripts/steps.mjs';
import { NODE, ROOT } from '../paths';

/** Packages a small extension of the tooling's own, and returns the file. */
export function packageExtension(folder: string, outDir: string): string {
  const [vsce, ...flags] = VSCE_PACKAGE;
  const vsix = path.join(outDir, `${path.basename(folder)}.vsix`);
  const options = { cwd: folder, stdio: 'pipe' } as const;
  execFileSync(NODE, [path.join(ROOT, vsce), ...flags, '--skip-license', '--out', vsix], options);
  return vsix;
}
