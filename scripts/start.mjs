import { ensureEditor, ensureProject } from './setup/index.mjs';
import { findDesktopCode } from './setup/tools.mjs';
import { buildQuietly, runScript } from './steps.mjs';

const args = process.argv.slice(2);

ensureProject();
if (args.includes('--browser') || !findDesktopCode()) ensureEditor();
if (!args.includes('--no-build')) buildQuietly();
runScript('scripts/demo/main.ts', args);
