// pi's standalone binary, after `build:binary` and `copy-binary-assets` in pi's package.json.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { installOnce, installPackages, newestVersion, output } from './install.mjs';

const PACKAGE = `@oven/bun-linux-${process.arch === 'arm64' ? 'aarch64' : process.arch}`;

const ASSETS = {
  'package.json': 'package.json',
  'README.md': 'README.md',
  'CHANGELOG.md': 'CHANGELOG.md',
  docs: 'docs',
  examples: 'examples',
  theme: 'dist/modes/interactive/theme',
  assets: 'dist/modes/interactive/assets',
  'export-html': 'dist/core/export-html',
};

/** pi's own flags and entry points. Its package has no src/, so the workers come from dist/. */
function buildArguments({ scripts }) {
  const words = /\bbun (build --compile .*?) --outfile/.exec(scripts['build:binary'])?.[1];
  if (!words) throw new Error("pi's build:binary script no longer runs bun build --compile.");
  return words.split(' ').map((word) => word.replace(/^\.\/src\/(.*)\.ts$/, './dist/$1.js'));
}

function compile(pi, bun, dir) {
  output(bun, [...buildArguments(pi.manifest), '--outfile', path.join(dir, 'pi')], { cwd: pi.dir });
  for (const [to, from] of Object.entries(ASSETS)) {
    fs.cpSync(path.join(pi.dir, from), path.join(dir, to), { recursive: true });
  }
  const wasm = createRequire(pi.cli).resolve('@silvia-odwyer/photon-node/photon_rs_bg.wasm');
  fs.copyFileSync(wasm, path.join(dir, path.basename(wasm)));
}

export function asBinary(pi, version = newestVersion(PACKAGE)) {
  const bun = path.join(installPackages(`bun-${version}`, { [PACKAGE]: version }), PACKAGE, 'bin/bun');
  const dir = installOnce(`pi-${pi.version}-bun-${version}`, (into) => compile(pi, bun, into));
  return { version: pi.version, runtime: `Bun ${output(bun, ['--version'])}`, command: [path.join(dir, 'pi')] };
}
