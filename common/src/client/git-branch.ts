import { outputOf } from './run-program';

/** Undefined outside a repository, on a detached head, or without git. */
export async function gitBranch(folder: string): Promise<string | undefined> {
  try {
    return (await outputOf('git', ['-C', folder, 'branch', '--show-current'], { timeoutMs: 2000 })).trim() || undefined;
  } catch {
    return undefined;
  }
}
