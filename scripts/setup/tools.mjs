// Where the tools are. Shared by the set-up and the test harness, so it needs no dependency.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CODE_SERVER_VERSION = '4.114.0';

// Tests replace HOME, so they hand the real place down in PI_PALETTE_CACHE.
export const cacheDir =
  process.env.PI_PALETTE_CACHE ||
  path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'pi-palette');

const prefix = path.join(cacheDir, `code-server-${CODE_SERVER_VERSION}`);

export const codeServer = {
  prefix,
  node: path.join(prefix, 'bin', 'node'),
  entry: path.join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js'),
};

/** micromamba writes a package's record only after its files, so an interrupted install has none. */
export function hasCodeServer() {
  if (!fs.existsSync(codeServer.node) || !fs.existsSync(codeServer.entry)) return false;
  return ['code-server', 'nodejs'].every(
    (name) =>
      fs.existsSync(path.join(prefix, 'conda-meta')) &&
      fs.readdirSync(path.join(prefix, 'conda-meta')).some((record) => record.startsWith(`${name}-`)),
  );
}

export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((dir) => path.join(dir, name))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

export function findChromium() {
  return process.env.CHROMIUM || ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean);
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Under SSH, containers and WSL, `code` only talks to a window elsewhere and cannot open a new profile. */
export function findDesktopCode() {
  const code = findOnPath('code');
  return code && hasDisplay() && !/\/remote-cli\/|^\/mnt\//.test(code) ? code : undefined;
}
