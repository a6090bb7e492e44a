import { createHash } from 'node:crypto';
import path from 'node:path';
import { installPackages } from './install.mjs';
import { onNode } from './pi.mjs';

// test/compat/packages.ts has a sign of life for each.
const PACKAGES = {
  '@aliou/pi-processes': '0.12.0',
  '@gotgenes/pi-permission-system': '20.7.3',
  '@juicesharp/rpiv-ask-user-question': '2.11.0',
  '@juicesharp/rpiv-todo': '2.11.0',
  'pi-aliases': '1.0.7',
  'pi-mcp-adapter': '2.36.0',
  'pi-prompt-template-model': '0.12.2',
  'pi-subagents': '0.88.1',
};
const EXAMPLES = ['plan-mode/index.ts', 'modal-editor.ts'];

export function besidePackages(pi) {
  const hash = createHash('sha256').update(JSON.stringify(PACKAGES)).digest('hex').slice(0, 8);
  // Their peers are pi's own modules, which the running pi supplies.
  const modules = installPackages(`packages-${hash}`, PACKAGES, ['--legacy-peer-deps']);
  const packages = Object.keys(PACKAGES).map((name) => path.join(modules, name));
  const extensions = EXAMPLES.map((name) => path.join(pi.dir, 'examples/extensions', name));
  return { ...onNode(pi), others: { packages, extensions } };
}
