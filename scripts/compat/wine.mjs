import fs from 'node:fs';
import path from 'node:path';
import { ensureProgram } from '../setup/index.mjs';
import { findOnPath } from '../setup/tools.mjs';
import { installOnce, output } from './install.mjs';

// The overrides keep Wine from offering Mono and Gecko, and from adding to the user's menus.
const QUIET = { WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=', DISPLAY: '' };

function giveUp(message) {
  throw new Error(message);
}

function installNode() {
  const dir = installOnce('windows-node-22', (into) => {
    if (!findOnPath('micromamba')) giveUp('micromamba is needed, to fetch Node for Windows.');
    const source = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge'];
    output('micromamba', ['create', '-q', '-y', '-p', path.join(into, 'env'), ...source, 'nodejs=22']);
  });
  const records = fs.readdirSync(path.join(dir, 'env/conda-meta'));
  const version = records.find((name) => name.startsWith('nodejs-')).split('-')[1];
  return { exe: path.join(dir, 'env/node.exe'), version };
}

function makePrefix(dir) {
  const env = { ...process.env, ...QUIET, WINEPREFIX: dir };
  // Node refuses the older Windows that Wine plays by default.
  output('wine', ['winecfg', '-v', 'win10'], { env });
  // The setting is on disk only when the server has ended.
  output('wineserver', ['--wait'], { env });
}

export function underWine(pi) {
  ensureProgram('wine', { giveUp });
  const [wine] = /[\d.]+/.exec(output('wine', ['--version'], { env: { ...process.env, ...QUIET } }));
  const node = installNode();
  const env = { ...QUIET, WINEPREFIX: installOnce(`wine-${wine}`, makePrefix) };
  const runtime = `Windows Node ${node.version}, Wine ${wine}`;
  return { version: pi.version, runtime, wine: { node: node.exe, cli: pi.cli, env } };
}
