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

type Body = (this: Mocha.Suite, line: Line) => void;

function describeOn(lines: Line[], title: string, body: Body): void {
  for (const line of lines) {
    describe(`${title} (${line} pi)`, function () {
      body.call(this, line);
    });
  }
}

/** For the main job, and for what the two lines do differently. */
export const forEachLine = (title: string, body: Body) => describeOn(LINES, title, body);

/** For what runs the same code on both. `ALL_LINES=1` runs it on the old line too. */
export const onNewLine = (title: string, body: Body) =>
  describeOn(process.env.ALL_LINES ? LINES : ['new'], title, body);
