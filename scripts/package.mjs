import { ensureProject } from './setup/index.mjs';
import { fail, succeeds } from './setup/run.mjs';
import { BUILD, PACKAGE } from './steps.mjs';

ensureProject();
if (!succeeds('node', BUILD) || !succeeds('node', PACKAGE)) fail('Packaging failed; see above.');
