// npm run bench -- [group...] [--width] [--seed n]
import { ensureProgram, ensureProject, ensureTestEditor } from './setup/index.mjs';
import { buildQuietly, runScript } from './steps.mjs';

ensureProject();
ensureProgram('tmux');
ensureTestEditor();
buildQuietly();
runScript('bench/main.ts', process.argv.slice(2));
