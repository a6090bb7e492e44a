/** What scripts/compat/targets.mjs has installed. */
export interface Target {
  version: string;
  runtime: string;
  /** Starts pi. Under Wine there is `wine` in its place. */
  command?: string[];
  wine?: { node: string; cli: string; env: Record<string, string> };
  /** Other people's code, to load beside the bridge. */
  others?: { packages: string[]; extensions: string[] };
}

if (!process.env.COMPAT_TARGET) throw new Error('Run this suite with npm run test:compat.');

export const target: Target = JSON.parse(process.env.COMPAT_TARGET);
