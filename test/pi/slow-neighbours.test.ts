import assert from 'node:assert/strict';
import fs from 'node:fs';
import { sharedPi, until } from '../support';
import { piInject } from '../support/inject';

/** Each handler waits for as long as a file of its name exists. */
const SLOW = `import fs from 'node:fs';
const wait = async (name) => {
  if (fs.existsSync(name)) fs.writeFileSync(name, 'waiting');
  while (fs.existsSync(name)) await new Promise((resolve) => setTimeout(resolve, 10));
};
export default (pi) => {
  pi.on('input', ({ text }) => (text === 'from a script' ? wait('input') : undefined));
  pi.on('agent_settled', () => wait('settled'));
  pi.registerShortcut('shift+ctrl+p', { handler() {} });
};`;

describe('beside an extension with slow handlers', () => {
  const t = sharedPi('new', { files: { 'slow.js': SLOW }, extensions: ['slow.js'] });
  const { ok } = piInject(() => t.sandbox);
  const waiting = (name: string) => until(() => t.sandbox.read(name) === 'waiting', `the ${name} handler`);
  beforeEach(() => (t.sandbox.model.defaultReply = ({ userTexts }) => ({ text: `Re: ${userTexts.at(-1)}` })));

  it("does not take a typed prompt's run for the delivery of a message, or for its answer", async () => {
    const { sandbox, pi, client } = t;
    sandbox.write('input', '');
    const script = ok(['--wait', 'from a script']);
    await waiting('input');
    const second = client.run('send', { text: 'second', deliverAs: 'followUp' });
    pi.submit('typed');
    await pi.waitFor('Re: typed');
    fs.rmSync(sandbox.path('input'));
    assert.equal((await script).stdout, 'Re: from a script\n');
    await second;
    assert.deepEqual((await sandbox.model.waitForRequest('second')).userTexts, ['typed', 'from a script', 'second']);
  });

  it('holds a message until the handlers of the last run have finished', async () => {
    const { sandbox, client } = t;
    sandbox.write('settled', '');
    await client.run('send', { text: 'first' });
    await waiting('settled');
    assert.equal((await client.run('send', { text: 'next', deliverAs: 'steer' })).delivery, 'queued');
    fs.rmSync(sandbox.path('settled'));
    await sandbox.model.waitForRequest('next');
  });

  it('keeps the key that pi refuses to that extension', async () => {
    t.pi.keys('C-S-p');
    await t.pi.waitFor('Search everything');
  });
});
