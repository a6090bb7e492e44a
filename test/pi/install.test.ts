import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { BRIDGE, Client, draftTexts, forEachLine, onBothLines, recordOf, ROOT, Sandbox } from '../support';

/** npm in the throwaway HOME still needs this machine's way to the registry, and may use its cache. */
const NPM_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /_proxy$|CA_CERTS|^SSL_CERT/i.test(name))),
  npm_config_userconfig: path.join(os.homedir(), '.npmrc'),
  npm_config_cache: path.join(os.homedir(), '.npm'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

forEachLine('installing outside the checkout', (line) => {
  let sandbox: Sandbox;
  beforeEach(async () => (sandbox = await Sandbox.create({ line })));
  afterEach(() => sandbox.dispose());

  const shell = async (script: string, ...args: string[]) =>
    (
      await promisify(execFile)('sh', ['-ec', script, 'sh', ...args], {
        cwd: sandbox.project,
        env: { ...sandbox.env, ...NPM_ENV },
      })
    ).stdout;

  it('from the npm tarball, as a pi package and as a global pi-inject', async () => {
    await shell(
      `cd ~ && tarball=$(npm pack --silent "$1") && tar xzf "$tarball" && pi install ~/package
       npm install --silent --global --prefix ~ "./$tarball"`,
      BRIDGE,
    );
    await recordOf(sandbox, await sandbox.startPi({ bridge: false }));
    await shell('pi-inject "from the tarball"');
    await sandbox.model.waitForRequest('from the tarball');
  });

  onBothLines('from a git URL, with no build output in the repository', async function () {
    this.timeout(180_000);
    await shell(
      `git init -q --bare ~/served/me/palette.git && export GIT_DIR=~/served/me/palette.git
       git --work-tree="$1" -C "$1" add -A
       git --work-tree="$1" -c user.name=t -c user.email=t@example.com commit -qm snapshot
       git gc -q && git update-server-info
       ! git ls-tree --name-only HEAD | grep -x dist`,
      ROOT,
    );
    const server = http.createServer((request, response) => {
      const file = sandbox.path(`~/served${new URL(request.url!, 'http://x').pathname}`);
      fs.readFile(file, (error, content) => response.writeHead(error ? 404 : 200).end(content));
    });
    sandbox.onDispose(() => server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await shell('pi install "$1"', `git:http://127.0.0.1:${(server.address() as AddressInfo).port}/me/palette.git`);

    const pi = await sandbox.startPi({ bridge: false });
    const client = await Client.connect(sandbox, pi);
    pi.type('parked');
    await pi.waitForEditor('parked');
    await client.run('saveDraft');
    assert.deepEqual(draftTexts(sandbox), ['parked']);
    await client.run('newSession');
    await client.run('send', { text: 'from the source' });
    await sandbox.model.waitForRequest('from the source');
  });
});
