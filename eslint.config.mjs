import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import fs from 'node:fs';
import path from 'node:path';
import tseslint from 'typescript-eslint';

const BRIDGE = 'pi-bridge/src';

function foldersIn(dir) {
  const full = path.join(import.meta.dirname, dir);
  const entries = fs.existsSync(full) ? fs.readdirSync(full, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
}

const noPi = { regex: '^@(mariozechner|earendil-works)/', message: 'This code also runs outside pi.' };
const noVscode = { regex: '^vscode$|/extension/src/', message: 'The bridge runs outside VS Code.' };
const noFolders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });
const noLayers = (...names) => noFolders(names, 'Imports point one way; see docs/development.md.');
const onlyLayers = (...allowed) => noLayers('index', ...foldersIn(BRIDGE).filter((name) => !allowed.includes(name)));
const fromBridgeOnly = (...allowed) => ({
  regex: `/pi-bridge/(?!src/(${allowed.join('|')})(/|$))`,
  message: `From the bridge, import only ${allowed.join(', ')}.`,
});
const restrict = (dir, ...patterns) => ({
  files: [`${dir}/**/*.ts`],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const features = foldersIn(`${BRIDGE}/features`);
const featureRules = features.map((name) => {
  const others = features.filter((other) => other !== name);
  const paths = others.flatMap((other) => [other, `features/${other}`]);
  const apart = others.length > 0 ? [noFolders(paths, 'Features meet only in index.ts.')] : [];
  return restrict(`${BRIDGE}/features/${name}`, noVscode, noLayers('server', 'tui', 'cli'), ...apart);
});

export default defineConfig(
  globalIgnores(['dist/', 'out/', '.vscode-test/', 'test-results/']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'fc.assert is asynchronous. Without await, the test passes before the property has run.',
        },
      ],
    },
  },
  {
    files: ['extension/src/**/*.ts', `${BRIDGE}/**/*.ts`],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },

  // A later entry replaces an earlier one for the same file.
  restrict('extension/src', noPi, fromBridgeOnly('client', 'protocol', 'storage')),
  restrict(BRIDGE, noVscode),
  restrict(`${BRIDGE}/protocol`, noVscode, noPi, onlyLayers('protocol')),
  restrict(`${BRIDGE}/client`, noVscode, noPi, onlyLayers('client', 'protocol', 'storage')),
  restrict(`${BRIDGE}/storage`, noVscode, noPi, onlyLayers('storage', 'protocol')),
  restrict(`${BRIDGE}/history`, noVscode, noPi, onlyLayers('history', 'storage', 'protocol')),
  restrict(`${BRIDGE}/cli`, noVscode, noPi, onlyLayers('cli', 'client', 'protocol', 'storage')),
  restrict(`${BRIDGE}/palette`, noVscode, noLayers('features', 'host', 'server', 'tui', 'cli')),
  restrict(`${BRIDGE}/server`, noVscode, noLayers('features', 'host', 'tui', 'cli')),
  restrict(`${BRIDGE}/tui`, noVscode, noLayers('features', 'cli')),
  restrict(`${BRIDGE}/host`, noVscode, noLayers('features', 'cli')),
  {
    ...restrict('', noVscode, { regex: '^\\./[^/]+/', message: 'A shared helper belongs to no feature.' }),
    files: [`${BRIDGE}/features/*.ts`],
  },
  featureRules,
);
