#!/usr/bin/env node
// What .vscode-test.mjs runs in place of desktop VS Code when the editor is code-server.
import { require } from 'tsx/cjs/api';

const { runHostTests } = require('../test/support/editor/host-run.ts', import.meta.url);
process.exit(await runHostTests(process.argv.slice(2)));
