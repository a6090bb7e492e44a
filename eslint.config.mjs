import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const PI_BY_NAME = {
  regex: '^@(earendil-works|mariozechner)/',
  allowTypeImports: true,
  message: "pi's packages have two names. Take values from pi-bridge/src/pi.",
};

const INTERNALS_ELSEWHERE = [
  'MemberExpression[property.name=/^(get|need)$/]:matches([object.name="internals"], [object.property.name="internals"])',
  'CallExpression[callee.name="wrapMethod"]',
].map((selector) => ({ selector, message: "Only host/internals may go beyond pi's documented API." }));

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
    files: ['{common,extension,pi-bridge}/src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
      'no-restricted-imports': ['error', { patterns: [PI_BY_NAME] }],
    },
  },
  {
    files: ['pi-bridge/src/**/*.ts'],
    ignores: ['pi-bridge/src/host/internals/**'],
    rules: { 'no-restricted-syntax': ['error', ...INTERNALS_ELSEWHERE] },
  },
);
