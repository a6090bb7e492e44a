import assert from 'node:assert/strict';
import fs from 'node:fs';
import { draftTexts, eventually, forEachLine, onBothLines, sharedPi, until } from '../support';
import { fixture } from '../support/dialogs';
import { enter, leaves, startRun, type } from './sessions-fixtures';

/** Holds up a switch or a reload for as long as the file "slow" exists. */
const SLOW = `import fs from 'node:fs';
export default (pi) => {
  pi.registerCommand('count', { handler: async (args, ctx) => ctx.ui.notify('Counted ' + args.length) });
  pi.on('session_shutdown', async () => {
    if (fs.existsSync('slow')) fs.writeFileSync('held', '');
    while (fs.existsSync('slow')) await new Promise((resolve) => setTimeout(resolve, 10));
  });
};`;
const files = {
  'slow.js': SLOW,
  'kit/prompts/local.md': 'From a folder',
  '~/.pi/agent/skills/review/SKILL.md': '---\nname: review\ndescription: Reviews\n---\nSteps.',
  '~/.pi/agent/prompts/zoom.md': 'Zoom in.',
};

forEachLine("the palette's pages by real keys", (line) => {
  const t = sharedPi(line, { files, extensions: ['slow.js', fixture('commands')] });
  const closed = () => until(() => !t.pi.screen().includes('╭'), 'the overlay to close');
  const drafts = (texts: string[]) => eventually(() => assert.deepEqual(draftTexts(t.sandbox), texts));

  async function press(keys: string, shown: string | RegExp) {
    t.pi.type(keys);
    await t.pi.waitFor(shown);
  }
  async function open(page: string, query: string, row: string) {
    t.pi.keys('C-S-p');
    await press(`${page}\r`, `Pi › ${page}`);
    await press(query, `→ ${row}`);
  }

  it('runs commands, with arguments whole, and keeps arguments that were not run', async () => {
    await type(t, 'Half');
    await open('Commands', 'deploy', '/deploy');
    await press('\r', 'Deployed to []');
    await open('Commands', 'deploy', '/deploy');
    await press('\tsta', /→ \/deploy sta[^]*stable/);
    await press('\x1b[B\t', '→ /deploy staging');
    await press(' now\r', 'Deployed to [staging now]');
    await open('Commands', 'count', '/count');
    await press('\t', 'Arguments');
    t.pi.paste('word '.repeat(300));
    await press('\r', 'Counted 1499');
    assert.deepEqual(draftTexts(t.sandbox), []);

    await open('Commands', 'deploy', '/deploy');
    await press('\tlater', '→ /deploy later');
    await t.client.run('newSession');
    await drafts(['/deploy later']);
    await t.pi.waitForEditor('Half');
  });

  it('fills the editor with a skill, a template and a queued message, whose tabs are kept', async () => {
    await open('Skills', 'review', '/skill:review');
    t.pi.keys('Enter');
    await t.pi.waitForEditor('/skill:review');
    await open('Templates', 'zoom', '/zoom');
    t.pi.keys('Enter');
    await t.pi.waitForEditor('/zoom');
    const run = await startRun(t);
    for (const text of ['first', 'all:\tmake']) await t.client.run('send', { text, deliverAs: 'followUp' });
    await open('Queue', '', 'first');
    await press('\x04', '→ all: make');
    t.pi.keys('Enter');
    await t.pi.waitForEditor('all:    make');
    await drafts(['all:\tmake', '/zoom ', 'first', '/skill:review ']);
    run.release();
  });

  it('moves in the tree, forks, and previews, renames, deletes and resumes sessions', async () => {
    const first = await enter(t, ['Alpha', 'Beta', 'Gamma', 'Delta']);
    const doomed = t.sandbox.writeSession({ name: 'Doomed', messages: ['Epsilon', 'Zeta'] });
    await open('Commands', '/tree', '/tree');
    await press('\r', '→ Delta');
    await press('Beta\r', 'No summary');
    await press('\r', 'Moved to that message');
    await open('Commands', '/fork', '/fork');
    await press('\r', '→ Alpha');
    t.pi.type('Gamma\r');
    await leaves(t, first.id);
    await t.pi.waitFor('Forked to a new session');
    await t.pi.waitForEditor('Gamma');

    await open('Sessions', 'Doomed', 'Doomed');
    await press('\x0f', /## pi[^]*Zeta/);
    await press('\t', 'Rename session');
    await press(' twice\r', '→ Doomed twice');
    await press('\x04', 'Delete "Doomed twice"?');
    await press('\r', 'Deleted "Doomed twice"');
    assert.ok(!fs.existsSync(doomed.path));
    const far = t.sandbox.writeSession({ name: 'Wanted', messages: ['Eta', 'Theta'] });
    await press('\x1ba', 'All Sessions');
    await press('Wanted', '→ Wanted');
    t.pi.keys('Enter');
    await t.client.waitForState({ sessionId: far.id });
    await t.pi.waitForEditor('Gamma');
  });

  onBothLines(
    'installs a package, and loses nothing that is typed or submitted during the reload or a switch',
    async () => {
      const typeMeanwhile = async (text: string, all: string) => {
        await until(() => fs.existsSync(t.sandbox.path('held')), 'pi to leave its session');
        t.pi.type(text);
        t.pi.keys('Enter', 'M-Enter');
        t.pi.type('!');
        await t.pi.caughtUp();
        for (const file of ['held', 'slow']) fs.rmSync(t.sandbox.path(file));
        await t.pi.waitForEditor(all);
      };
      await open('Packages', '', 'Install a package');
      await press('\r', 'npm:name');
      await press('./kit\r', 'For all projects');
      await press('\r', 'full access');
      t.sandbox.write('slow', '');
      t.pi.keys('Enter');
      await typeMeanwhile('one', 'one!');
      await t.pi.waitFor('Reloaded pi');
      await closed();
      assert.ok((await t.client.page('templates')).labels.includes('/local'));

      t.sandbox.write('slow', '');
      await Promise.all([t.client.run('newSession'), typeMeanwhile(' two', 'one! two!')]);
      t.pi.keys('Enter');
      await t.sandbox.model.waitForRequest('one! two!');
      assert.equal(t.sandbox.model.requests.length, 1);
    },
  );
});
