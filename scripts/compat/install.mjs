// Everything here throws when it fails, so that one target's trouble does not stop the others.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cacheDir } from '../setup/tools.mjs';

/** What the program prints. Its complaints go to our stderr. */
export function output(program, args, options) {
  const settings = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], timeout: 900_000, ...options };
  return execFileSync(program, args, settings).trim();
}

/** A folder in the cache, filled on first use. The mark comes last, so an interrupted install starts again. */
export function installOnce(name, fill) {
  const dir = path.join(cacheDir, 'compat', name);
  const mark = path.join(dir, '.installed');
  if (fs.existsSync(mark)) return dir;
  console.log(`Installing ${name}`);
  fs.rmSync(dir, { recursive: true, force: true });
  fs.mkdirSync(dir, { recursive: true });
  fill(dir);
  fs.writeFileSync(mark, '');
  return dir;
}

/** Gives the node_modules folder. `versions` maps package names to exact versions. */
export function installPackages(name, versions, flags = []) {
  const dir = installOnce(name, (cwd) => {
    fs.writeFileSync(path.join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies: versions }));
    output('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...flags], { cwd });
  });
  return path.join(dir, 'node_modules');
}

const newest = new Map();

/** Asked once, so that all targets of a run agree. */
export function newestVersion(name) {
  if (!newest.has(name)) newest.set(name, output('npm', ['view', name, 'version', '--prefer-online']));
  return newest.get(name);
}
