import fs from 'node:fs';
import path from 'node:path';
import { fail, root, succeeds } from './run.mjs';

const modules = path.join(root, 'node_modules');
const packagesIn = (file) => JSON.parse(fs.readFileSync(file, 'utf8')).packages;

/** Compares versions, not dates: a checkout touches the lockfile without changing it. */
function matchesLockfile() {
  const record = path.join(modules, '.package-lock.json');
  if (!fs.existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(path.join(root, 'package-lock.json'))).every(([place, wanted]) => {
    if (place === '') return true;
    return installed[place] ? installed[place].version === wanted.version : wanted.optional;
  });
}

export function ensureDependencies() {
  if (matchesLockfile()) return;
  // npm ci would empty the folder that the link shares with another checkout.
  if (fs.lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(modules);
  console.log('Installing dependencies');
  // Through a shell, because on Windows npm is a .cmd file.
  if (!succeeds('npm ci --include=dev --no-audit --no-fund', [], { shell: true })) fail('`npm ci` failed; see above.');
}
