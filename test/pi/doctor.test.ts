import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, NODE, recordOf, Sandbox } from '../support';
import { cliPath, piInject, runProgram } from '../support/inject';

describe('pi-inject --doctor', () => {
  let sandbox: Sandbox;
  before(async () => (sandbox = await Sandbox.create()));
  after(() => sandbox.dispose());
  const doctor = async (env?: Record<string, string>) =>
    (await runProgram(sandbox, [NODE, cliPath(), '--doctor'], { env })).stdout;

  it('says that pi is not installed', async () => {
    fs.mkdirSync(sandbox.path('~/empty'));
    assert.match(
      await doctor({ PATH: sandbox.path('~/empty') }),
      /✗ No pi with the bridge is running[^]*✗ pi cannot be run here.*npm install/,
    );
  });

  it('names a pi that lacks the bridge, and how to install it', async () => {
    const pi = await sandbox.startPi({ bridge: false });
    const report = await doctor();
    assert.match(report, new RegExp(`✗ pi \\(pid .*\\b${pi.pid}\\b.*\\) runs without the bridge.*/reload`));
    assert.match(report, /✓ pi 1\.11\.0 is installed[^]*✗ The bridge is not among pi's packages.*pi install/);
    await pi.stop();
  });

  it('names a working link, another host, and which side to update', async () => {
    await sandbox.runPi(['install', BRIDGE]);
    const record = await recordOf(sandbox, await sandbox.startPi({ bridge: false }));
    const advertise = (id: string, changes: object) =>
      sandbox.write(`~/.pi/palette/instances/${id}.json`, JSON.stringify({ ...record, id, ...changes }));
    advertise('away', { machine: 'linux elsewhere', cwd: '/srv/app' });
    advertise('older', { protocol: 0, version: '0.0.1', sessionName: 'older' });
    advertise('newer', { protocol: 99, version: '99.0.0', sessionName: 'newer' });

    const report = await doctor();
    assert.match(report, new RegExp(`✓ pi \\(pid ${record.pid}, in ~/project\\) is reachable`));
    assert.match(report, /✓ The bridge is among its packages/);
    assert.match(report, /✗ A pi in \/srv\/app runs on another host or container/);
    assert.match(report, /version 0\.0\.1.*Update the bridge and restart pi/);
    assert.match(report, /version 99\.0\.0.*Update this client/);
    await piInject(() => sandbox).fails(['--to', 'older', 'hello'], /Update the bridge/);
    assert.equal(sandbox.model.requests.length, 0);
  });
});
