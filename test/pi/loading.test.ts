import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, Client, forEachLine, onBothLines, recordOf, Sandbox, startLinked } from '../support';
import { fixture, mirroredIn } from '../support/dialogs';
import { laterPi } from '../support/later-pi';

/** Away from the checkout, where Node could find some other pi. */
function copyOfBridge(sandbox: Sandbox): string {
  fs.cpSync(BRIDGE, sandbox.path('~/bridge'), { recursive: true });
  return '~/bridge';
}

describe('a later pi', () => {
  it('loads the bridge without the old package names', async () => {
    const sandbox = await Sandbox.create();
    const env = laterPi(['"@mariozechner/', '"@forgotten/']);
    const pi = await sandbox.startPi({ bridge: false, extensions: [copyOfBridge(sandbox)], env });
    assert.deepEqual((await recordOf(sandbox, pi)).lost, []);
    await (await Client.connect(sandbox, pi)).run('send', { text: 'Hello' });
    await sandbox.model.waitForRequest('Hello');
    await sandbox.dispose();
  });

  it("gets the parameter that it has added to a dialog's method", async () => {
    const env = laterPi(
      [
        'this\\.showExtensionSelector\\(title,options,opts\\)',
        'this.showExtensionSelector(title,options,opts," (new)")',
      ],
      [
        '\\}showExtensionSelector\\(title,options,opts\\)\\{',
        '}showExtensionSelector(title,options,opts,more=""){title+=more;',
      ],
    );
    const { sandbox, pi, client } = await startLinked('new', { env, extensions: [fixture('dialogs')] });
    const mirrored = mirroredIn(client);
    await client.run('run', { command: '/choose' });
    await pi.waitFor('Which colour? (new)');
    (await mirrored.next()).answer('1');
    await pi.waitFor('choose: "green"');
    await sandbox.dispose();
  });
});

forEachLine('a bridge that cannot load', (line) => {
  onBothLines('lets pi start and work, and says why', async () => {
    const sandbox = await Sandbox.create({ line });
    const bridge = copyOfBridge(sandbox);
    sandbox.write(`${bridge}/bridge.cjs`, sandbox.read(`${bridge}/bridge.cjs`).slice(0, 5000));
    const pi = await sandbox.startPi({ bridge: false, extensions: [bridge] });
    await pi.waitFor(/Pi Palette did not load.*SyntaxError/s);
    pi.submit('Hello');
    await pi.waitFor('Reply 1.');

    fs.rmSync(sandbox.path(`${bridge}/bridge.cjs`));
    const { stdout, stderr, code } = await sandbox.runPi(['-e', sandbox.path(bridge), '-p', 'Hello']);
    assert.deepEqual({ stdout, code }, { stdout: 'Reply 2.\n', code: 0 });
    assert.match(stderr, /Pi Palette did not load.*Cannot find module/);
    await sandbox.dispose();
  });
});
