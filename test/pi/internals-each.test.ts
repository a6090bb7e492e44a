import assert from 'node:assert/strict';
import { type Internal, type InternalName, INTERNALS } from '../../pi-bridge/src/host/internals/list';
import { forEachLine, onBothLines, recordOf, startLinked } from '../support';
import { laterPi, renamed } from '../support/later-pi';
import { doCoreJobs, NAME_NEEDED, switchSessions } from './internals-fixtures';

forEachLine('pi as released', (line) => {
  onBothLines('has every internal that we declare', async () => {
    const { sandbox, pi } = await startLinked(line);
    assert.deepEqual((await recordOf(sandbox, pi)).lost, []);
    await sandbox.dispose();
  });
});

describe('a pi that lacks one internal', () => {
  for (const [name, { lost, before }] of Object.entries<Internal>(INTERNALS)) {
    it(`${name}: says so, and does the core jobs`, async () => {
      const env = laterPi(renamed(NAME_NEEDED[name as InternalName]));
      const t = await startLinked(before ? 'old' : 'new', { env, columns: 160 });
      await t.pi.waitFor(lost);
      await doCoreJobs(t);
      if (name === 'commandContext')
        await assert.rejects(t.client.run('newSession', { whenBusy: 'stop' }), /Not available on pi 0\.73/);
      else await switchSessions(t);
      await t.sandbox.dispose();
    });
  }
});
