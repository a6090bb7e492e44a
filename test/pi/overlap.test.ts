import assert from 'node:assert/strict';
import fs from 'node:fs';
import { forEachLine, startLinked } from '../support';

/** Stands in for three packages by registering their command names. */
const ORIGINALS = `export default (pi) => {
  for (const name of ['palette', 'supi-stash', 'exit', 'inject-status']) {
    pi.registerCommand(name, { handler: async (_args, ctx) => ctx.ui.notify('their ' + name) });
  }
};`;

forEachLine('beside the packages that it replaces', (line) => {
  it('leaves them their commands, and says so once', async () => {
    const options = { files: { '~/originals.ts': ORIGINALS }, extensions: ['~/originals.ts'] };
    const { sandbox, pi, client } = await startLinked(line, options);
    await pi.waitFor(/pi-command-palette keeps[^]*supi-extras keeps[^]*pi-inject keeps/);
    assert.equal(fs.existsSync(sandbox.path('~/.pi/injector.sock')), false);
    for (const name of ['palette', 'supi-stash', 'inject-status']) {
      pi.submit(`/${name}`);
      await pi.waitFor(`their ${name}`);
    }
    await client.run('send', { text: '/exit' });
    await pi.waitFor('their exit');
    assert.equal(sandbox.model.requests.length, 0);

    const next = await sandbox.startPi(options);
    next.submit('hello');
    await next.waitFor('Reply 1.');
    assert.doesNotMatch(next.screen(), /remove them/);
    await sandbox.dispose();
  });
});
