import assert from 'node:assert/strict';
import { ownsSocket, rawClient } from '../support/inject';
import { until } from '../support/until';
import { check } from './shared-pi';

/** Wine garbles pi's screen, and Windows has no inject socket. */
export function checkUnix(): void {
  check('the terminal overlay', async ({ pi, client }) => {
    pi.submit('/palette');
    await pi.waitFor(/╭─ Pi [^]*→ /);
    pi.type('mock/beta-mini');
    await pi.waitFor(/→ .*mock\/beta-mini/);
    pi.keys('Enter');
    await client.waitForState({ model: 'mock/beta-mini' });
    await until(() => !pi.screen().includes('╭─ Pi '), 'the overlay to close');
  });

  check('the inject socket', async ({ sandbox, pi }) => {
    await ownsSocket(sandbox, pi);
    const { ask } = await rawClient(sandbox);
    assert.deepEqual(await ask({ type: 'ping' }), { type: 'pong' });
    assert.deepEqual(await ask({ type: 'steer', message: 'From a script' }), { type: 'ok' });
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['From a script']);
  });
}
