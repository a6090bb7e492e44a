// The extension host loads only JavaScript. Arguments: test files under test/host.
import { build } from 'esbuild';

await build({
  entryPoints: process.argv.slice(2),
  outbase: 'test/host',
  outdir: 'out/host',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'cjs',
  sourcemap: 'inline',
});
