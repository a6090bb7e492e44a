// The commands that start, test and package share, as arguments to `node`.
export const BUILD = ['esbuild.mjs'];

export const VSCE_PACKAGE = [
  'node_modules/@vscode/vsce/vsce',
  'package',
  '--no-dependencies',
  '--allow-missing-repository',
  '--no-rewrite-relative-links',
];

export const PACKAGE = [...VSCE_PACKAGE, '--out', 'dist/pi-palette.vsix'];
