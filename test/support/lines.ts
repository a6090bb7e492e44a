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

const differing = new WeakSet<Mocha.Test>();

/** Like `it`, for the main job and for what the two lines do differently. */
export const onBothLines = (title: string, body: Mocha.AsyncFunc) => void differing.add(it(title, body));

function keepDiffering(suite: Mocha.Suite): void {
  suite.tests = suite.tests.filter((test) => differing.has(test));
  suite.suites.forEach(keepDiffering);
}

/** One `describe` for each line. The old one runs only the tests of `onBothLines`, or all with `ALL_LINES=1`. */
export function forEachLine(title: string, body: (this: Mocha.Suite, line: Line) => void): void {
  for (const line of LINES) {
    describe(`${title} (${line} pi)`, function () {
      body.call(this, line);
      if (line === 'old' && !process.env.ALL_LINES) keepDiffering(this);
    });
  }
}
