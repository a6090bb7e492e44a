import { defineConfig } from '@vscode/test-cli';
import fs from 'node:fs';
import path from 'node:path';
import { require } from 'tsx/cjs/api';
import { hasCodeServer } from './scripts/setup/tools.mjs';

const { makeTempDir, prepareHome } = require('./test/support/home.ts', import.meta.url);

const root = makeTempDir();
const { project, env } = prepareHome(path.join(root, 'home'), root);
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

export default defineConfig({
  files: 'out/host/**/*.test.js',
  workspaceFolder: project,
  env,
  // A throwaway HOME has no keychain, and macOS would stop to ask for one.
  launchArgs: [`--user-data-dir=${path.join(root, 'profile')}`, '--use-inmemory-secretstorage'],
  mocha: { ui: 'bdd', timeout: 60_000, slow: 10_000, forbidOnly: true, forbidPending: true },
  ...(hasCodeServer() && {
    useInstallation: { fromPath: path.join(import.meta.dirname, 'scripts/code-launcher.mjs') },
  }),
});
