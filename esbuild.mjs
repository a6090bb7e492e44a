import { build } from 'esbuild';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';

process.chdir(import.meta.dirname);
const manifest = JSON.parse(await readFile('package.json', 'utf8'));
const BRIDGE = 'dist/pi-bridge';
const CLI = 'pi-inject.cjs';

/** Only the version is wanted from the manifest, not the rest of it in every bundle. */
const versionOnly = {
  name: 'version-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /package\.json$/ }, (file) =>
      file.path === path.resolve('package.json')
        ? { contents: JSON.stringify({ version: manifest.version }), loader: 'json' }
        : undefined,
    ),
};

/** The CLI reads records and writes none, but the writer's library would still be loaded at every start. */
const dropUnusedWriter = {
  name: 'drop-unused-writer',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^write-file-atomic$/ }, (found) => ({
      path: createRequire(found.importer).resolve(found.path),
      sideEffects: false,
    })),
};

/** esbuild copies the whole API, property by property, for each file that imports it. This way it does so once. */
const vscodeOnce = {
  name: 'vscode-once',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ namespace }) =>
      namespace === 'shared' ? { external: true } : { path: 'vscode', namespace: 'shared' },
    );
    bundler.onLoad({ filter: /^vscode$/, namespace: 'shared' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

function bundle(entry, outfile, options) {
  return build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    mainFields: ['module', 'main'],
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 500,
    logLevel: 'warning',
    plugins: [versionOnly],
    external: ['bufferutil', 'utf-8-validate'],
    ...options,
  });
}

/** pi transpiles whatever it imports, which takes half a second for a bundle. So the loader has Node read that. */
const requireBundle = {
  name: 'require-bundle',
  setup: (bundler) =>
    bundler.onLoad({ filter: /pi-bridge.src.index\.ts$/ }, () => ({
      contents: `import { createRequire } from 'node:module';
        export const createBridge = () => createRequire(import.meta.url)('./bridge.cjs').createBridge();`,
    })),
};

const bridgeManifest = {
  name: 'pi-palette-bridge',
  version: manifest.version,
  description: 'The pi side of Pi Palette: drive a running pi from VS Code, its own terminal and scripts.',
  license: manifest.license,
  keywords: ['pi-package'],
  type: 'module',
  bin: { 'pi-inject': CLI },
  pi: { extensions: ['./index.ts'] },
};

await mkdir(BRIDGE, { recursive: true });
await Promise.all([
  bundle('extension/src/extension.ts', 'dist/extension.js', { plugins: [versionOnly, vscodeOnce] }),
  bundle('pi-bridge/src/index.ts', `${BRIDGE}/bridge.cjs`),
  // It is a .ts file because pi leaves a .js module to Node, which may find some other installed pi.
  bundle('pi-bridge/src/load.ts', `${BRIDGE}/index.ts`, { format: 'esm', plugins: [requireBundle] }),
  bundle('pi-bridge/src/cli/main.ts', `${BRIDGE}/${CLI}`, {
    target: 'node18',
    banner: { js: '#!/usr/bin/env node' },
    plugins: [versionOnly, dropUnusedWriter],
  }).then(() => chmod(`${BRIDGE}/${CLI}`, 0o755)),

  writeFile(`${BRIDGE}/package.json`, `${JSON.stringify(bridgeManifest, undefined, 2)}\n`),
  copyFile('LICENSE', `${BRIDGE}/LICENSE`),
]);
