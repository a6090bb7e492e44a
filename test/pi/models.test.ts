import assert from 'node:assert/strict';
import { forEachLine, onBothLines, sharedPi } from '../support';

forEachLine('models and thinking', (line) => {
  const linked = sharedPi(line);
  const settings = () => JSON.parse(linked.sandbox.read('~/.pi/agent/settings.json'));
  beforeEach(() => linked.client.run('models', { model: 'mock/m1' }));

  onBothLines('lists models with credentials, scoped ones first, and marks the current one', async () => {
    const { labels, rows } = await linked.client.page('models');
    assert.deepEqual(labels, [
      '★ mock/m1',
      '★ mock/m2',
      'mock/alpha-large',
      'mock/beta-mini',
      'mock/m3',
      'mock/zeta-m1',
    ]);
    assert.deepEqual(
      rows.filter((row) => row.current).map((row) => row.id),
      ['mock/m1'],
    );
  });

  it('keeps scoped matches on top while typing', async () => {
    const { labels } = await linked.client.page('models', 'mm');
    assert.deepEqual(labels.slice(0, 2), ['★ mock/m1', '★ mock/m2']);
    assert.ok(labels.includes('mock/m3'));
  });

  onBothLines("changes the saved default only where pi's own picker does", async () => {
    const { client, pi } = linked;
    pi.submit('/model mock/m2');
    await client.waitForState({ model: 'mock/m2' });
    const piSavesIt = settings().defaultModel === 'm2';
    await client.pick('models', 'mock/m3');
    await client.waitForState({ model: 'mock/m3' });
    await pi.waitFor(/\bm3$/m);
    assert.equal(settings().defaultModel, piSavesIt ? 'm3' : 'm1');
  });

  it('names the cause of a bad model, and stays on the old one', async () => {
    const { client } = linked;
    await assert.rejects(client.run('models', { model: 'mock/nope' }), /Unknown model "mock\/nope"/);
    await assert.rejects(client.run('models', { model: 'groq/no-key' }), /no credentials for groq\/no-key/);
    await assert.rejects(client.run('models', { model: 3 }), /"model".*Expected string/);
    await assert.rejects(client.run('models', { modle: 'x' }), /"modle" is not a known field/);
    assert.equal(client.state.model, 'mock/m1');
  });

  onBothLines('offers only the thinking levels of the model, and sends the chosen one', async () => {
    const { client, sandbox } = linked;
    assert.deepEqual((await client.page('thinking')).labels, ['off']);
    await assert.rejects(
      client.run('thinking', { level: 'high' }),
      /mock\/m1 does not support .*"high".*supports: off/,
    );
    await client.run('models', { model: 'mock/m2' });
    assert.deepEqual((await client.page('thinking')).labels, ['off', 'minimal', 'low', 'medium', 'high']);
    await client.pick('thinking', 'low');
    await client.run('send', { text: 'think' });
    assert.equal((await sandbox.model.waitForRequest('think')).body.reasoning_effort, 'low');
  });

  it('refuses a row of a picker that was opened in an earlier session', async () => {
    const { client } = linked;
    const picker = await client.open('models');
    await client.run('newSession');
    await assert.rejects(picker.act('mock/m3'), /switched to another session/);
  });

  onBothLines('saves a default that the next pi starts with, also from outside the scope', async () => {
    const { client, sandbox } = linked;
    await client.pick('models', 'mock/beta-mini', 'default');
    assert.equal(client.state.model, 'mock/m1');
    const next = await sandbox.startPi({ bridge: false });
    await next.waitFor(/\bbeta-mini$/m);
    await next.stop();
  });

  it('does not claim to have saved a default into damaged settings', async () => {
    const { client, sandbox } = linked;
    sandbox.write('~/.pi/agent/settings.json', '{ "theme": ');
    await assert.rejects(client.pick('models', 'mock/m3', 'default'), /Cannot save to pi's settings\.json/);
    assert.equal(sandbox.read('~/.pi/agent/settings.json'), '{ "theme": ');
  });
});
