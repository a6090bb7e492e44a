// Each command sets itself up through these. They run on Node 20, before node_modules exists.
import fs from 'node:fs';
import path from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { fail, succeeds } from './run.mjs';
import * as tools from './tools.mjs';

const { codeServer, findOnPath } = tools;

/** True when code-server is there or could be installed; false when there is no micromamba to do it. */
export function ensureCodeServer() {
  if (tools.hasCodeServer()) return true;
  if (!findOnPath('micromamba')) return false;
  console.log(`Installing code-server and Node 22 into ${codeServer.prefix}`);
  fs.rmSync(codeServer.prefix, { recursive: true, force: true });
  const spec = `code-server=${tools.CODE_SERVER_VERSION}`;
  if (!succeeds('micromamba', ['create', '-q', '-y', '-p', codeServer.prefix, '-c', 'conda-forge', spec])) {
    fail(`micromamba could not install ${spec} from conda-forge; see above.`);
  }
  return true;
}

function suitableNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return process.execPath;
  if (ensureCodeServer()) return codeServer.node;
  fail(`Node 22.19 or later is needed, and this is ${process.version}. Install it, or micromamba, which can fetch it.`);
}

/** After this, `node` and `npm` in child processes are recent enough, and node_modules is current. */
export function ensureProject() {
  const node = suitableNode();
  process.env.PI_PALETTE_NODE = node;
  process.env.PI_PALETTE_CACHE = tools.cacheDir;
  process.env.PATH = path.dirname(node) + path.delimiter + process.env.PATH;
  ensureDependencies();
}

function aptInstall(name) {
  if (!findOnPath('apt-get')) return;
  const [command, ...prefix] = process.getuid() === 0 ? ['env'] : ['sudo', '-n', 'env'];
  const apt = (...args) => succeeds(command, [...prefix, 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args]);
  console.log(`Installing ${name} with apt`);
  apt('update');
  apt('install', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120', name);
}

/** `giveUp` is for a caller that can go on without the program. */
export function ensureProgram(name, { find = () => findOnPath(name), giveUp = fail } = {}) {
  if (!find()) aptInstall(name);
  if (!find()) giveUp(`${name} is needed and could not be installed. Install it (Debian: sudo apt install ${name}).`);
}

/** Desktop VS Code is downloaded later, by @vscode/test-electron, when there is no code-server. */
export function ensureEditor() {
  if (!ensureCodeServer() && !tools.hasDisplay()) {
    fail('VS Code needs a display. Run under xvfb-run, or install micromamba to use code-server in a browser.');
  }
}

export function ensureTestEditor() {
  ensureEditor();
  if (tools.hasCodeServer()) ensureProgram('chromium', { find: tools.findChromium });
}
