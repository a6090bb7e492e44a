import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './paths';

const PACKAGES = { new: '@earendil-works/pi-coding-agent', old: '@mariozechner/pi-coding-agent' };

export type Line = keyof typeof PACKAGES;
export const LINES = Object.keys(PACKAGES) as Line[];

/** Both packages claim node_modules/.bin/pi, so each is reached through its own manifest. */
export function piOf(line: Line): { cli: string; version: string } {
  const dir = path.join(ROOT, 'node_modules', PACKAGES[line]);
  const { bin, version } = JSON.parse(fs.readFileSync(path.join(dir, 'package.json'), 'utf8'));
  return { cli: path.join(dir, bin.pi), version };
}

export function forEachLine(title: string, body: (this: Mocha.Suite, line: Line) => void): void {
  for (const line of LINES) {
    describe(`${title} (${line} pi)`, function () {
      body.call(this, line);
    });
  }
}
