import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cacheDir } from '../../scripts/setup/tools.mjs';
import { NODE } from './paths';

const PREFIX = 'pip-';
const IS_WINDOWS = os.platform() === 'win32';
const PASSED_ON = ['USER', 'LOGNAME', 'DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'CHROMIUM'];

export const shellQuote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Short, because it will hold unix sockets, whose paths are limited to about 100 bytes. */
export const makeTempDir = () =>
  fs.realpathSync.native(fs.mkdtempSync(path.join(IS_WINDOWS ? os.tmpdir() : '/tmp', PREFIX)));

export const isThrowaway = (home: string) => path.basename(path.dirname(home)).startsWith(PREFIX);

export function writeFile(file: string, content: string | Uint8Array, mode?: number): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode });
  return file;
}

export const writeJson = (file: string, value: unknown) => writeFile(file, JSON.stringify(value, null, 2) + '\n');

/** pi compiles extensions into $TMPDIR/jiti. Sharing that folder makes every start after the first quick. */
function makeTmp(root: string): string {
  const [tmp, shared] = [path.join(root, 'tmp'), path.join(cacheDir, 'jiti')];
  for (const dir of [tmp, shared]) fs.mkdirSync(dir, { recursive: true });
  fs.symlinkSync(shared, path.join(tmp, 'jiti'), 'junction');
  return tmp;
}

/** Lays out a throwaway HOME. The environment is built from nothing, so no API key of the user's gets in. */
export function prepareHome(home: string, root: string) {
  const project = path.join(home, 'project');
  fs.mkdirSync(project, { recursive: true });
  // Electron does not start without these.
  if (IS_WINDOWS)
    for (const dir of ['Roaming', 'Local']) fs.mkdirSync(path.join(home, 'AppData', dir), { recursive: true });
  const inherited = (process.env.PATH ?? '').split(path.delimiter).filter((dir) => !dir.endsWith('node_modules/.bin'));
  const env: Record<string, string> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.includes(name))),
    HOME: home,
    ...(IS_WINDOWS && { USERPROFILE: home }),
    PATH: [...new Set([path.join(home, 'bin'), path.dirname(NODE), ...inherited])].join(path.delimiter),
    TMPDIR: makeTmp(root),
    SHELL: '/bin/bash',
    TERM: 'xterm-256color',
    LANG: os.platform() === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    NODE_COMPILE_CACHE: path.join(cacheDir, 'v8'),
    PI_OFFLINE: '1',
    PI_SKIP_VERSION_CHECK: '1',
    PI_TELEMETRY: '0',
    PI_PALETTE_CACHE: cacheDir,
    PI_PALETTE_NODE: NODE,
  };
  // VS Code asks a login shell for the environment, and /etc/profile resets PATH.
  const startup = `export PATH=${shellQuote(env.PATH)}\nPS1='\\W $ '\n`;
  for (const name of ['.profile', '.bashrc']) writeFile(path.join(home, name), startup);
  return { project, env };
}
