import fs from 'node:fs';
import path from 'node:path';
import { codeServer, hasCodeServer } from '../../scripts/setup/tools.mjs';

// Host tests are compiled to another depth, so the root is looked for.
const findRoot = (dir: string): string =>
  fs.existsSync(path.join(dir, '.vscode-test.mjs')) ? dir : findRoot(path.dirname(dir));

export const ROOT = findRoot(__dirname);
export const BRIDGE = path.join(ROOT, 'dist/pi-bridge');
export const VSIX = path.join(ROOT, 'dist/pi-palette.vsix');
export const RESULTS = path.join(ROOT, 'test-results');

/** The Node that runs pi. In a desktop extension host, process.execPath is Electron. */
export const NODE: string = process.env.PI_PALETTE_NODE ?? (hasCodeServer() ? codeServer.node : process.execPath);
