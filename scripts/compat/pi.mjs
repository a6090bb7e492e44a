import fs from 'node:fs';
import path from 'node:path';
import { installPackages, newestVersion, output } from './install.mjs';

const PACKAGE = '@earendil-works/pi-coding-agent';
/** pi's name up to 0.73.1. */
export const OLD_PACKAGE = '@mariozechner/pi-coding-agent';

export function installPi(version = newestVersion(PACKAGE), name = PACKAGE) {
  const dir = path.join(installPackages(`pi-${version}`, { [name]: version }), name);
  const manifest = JSON.parse(fs.readFileSync(path.join(dir, 'package.json'), 'utf8'));
  return { version, dir, manifest, cli: path.join(dir, manifest.bin.pi) };
}

export function onNode({ version, cli }) {
  const node = process.env.PI_PALETTE_NODE;
  return { version, runtime: `Node ${output(node, ['-p', 'process.versions.node'])}`, command: [node, cli] };
}
