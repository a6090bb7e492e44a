import path from 'node:path';
import { ROOT } from './paths';

export type Rewrite = [pattern: string, text: string];

/** pi goes on working, and nothing outside it finds the old name. */
export const renamed = (name: string): Rewrite => [`\\b${name}\\b`, `${name}Later`];

/** The environment for a pi whose code has changed in these ways. */
export const laterPi = (...rewrites: Rewrite[]) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(ROOT, 'test/fixtures/later-pi.cjs'))}`,
  // The rewritten code would push the real one out of the shared cache.
  NODE_DISABLE_COMPILE_CACHE: '1',
  PI_TEST_REWRITES: JSON.stringify(rewrites),
});
