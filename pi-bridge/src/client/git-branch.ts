import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Undefined outside a repository, on a detached head, or without git. */
export async function gitBranch(folder: string): Promise<string | undefined> {
  try {
    // Not run from the folder itself: Windows would look there for the program first.
    const { stdout } = await promisify(execFile)('git', ['-C', folder, 'branch', '--show-current'], { timeout: 2000 });
    return stdout.trim() || undefined;
  } catch {
    return undefined;
  }
}
