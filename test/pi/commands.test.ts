import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Link } from '../../common/src/client/link';
import { Client, draftTexts, eventually, forEachLine, onBothLines, recordOf, ROOT, sharedPi, until } from '../support';
import { fixture, mirroredIn } from '../support/dialogs';

const skill = (name: string) => `---\nname: ${name}\ndescription: The ${name} skill\n---\nSteps of ${name}.`;
const files = {
  'documented.mjs': /```js\n([^]*?)```/.exec(fs.readFileSync(`${ROOT}/docs/extension-actions.md`, 'utf8'))![1],
  '~/.pi/agent/skills/review/SKILL.md': skill('review'),
  '~/.pi/agent/prompts/explain.md': '---\ndescription: Explain a thing\n---\nExplain $1 simply.',
  '~/.pi/agent/prompts/zoom.md': 'Zoom in.',
};

forEachLine('commands', (line) => {
  const linked = sharedPi(line, { files, extensions: ['documented.mjs', fixture('commands')] });
  const run = (command: string) => linked.client.run('run', { command });
  const typed = async (text: string) => {
    linked.pi.paste(text);
    await linked.pi.waitForEditor(text);
  };
  const modelIsAsked = async (text: string) => {
    linked.pi.submit(text);
    return linked.sandbox.model.waitForRequest(text);
  };

  onBothLines('lists served builtins and extension commands with their source, also in a root search', async () => {
    const { client } = linked;
    assert.deepEqual(await client.run('run'), { open: { page: 'commands' } });
    const { rows, labels } = await client.page('commands');
    const described = (label: string) => rows.filter((row) => row.label === label).map((row) => row.description);
    assert.deepEqual(described('/deploy'), ['commands.mjs · The deploy fixture']);
    assert.match(described('/compact').join('\n'), /^builtin · .*ompact.*\ncommands\.mjs · The compact fixture$/);
    for (const absent of ['/login', '/quit', '/explain']) assert.ok(!labels.includes(absent), absent);
    assert.equal((await client.page('root', 'skill:review')).rows[0].description, 'Skills · user · The review skill');
  });

  it('runs a picked command, leaving the editor and the transcript alone', async () => {
    const { client, pi, sandbox } = linked;
    await typed('Half a prompt');
    await client.pick('commands', '/deploy');
    await client.waitForNotice('Deployed to []');
    await pi.waitFor('Deployed to []');
    assert.equal(pi.editorText(), 'Half a prompt');
    pi.keys('Enter');
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['Half a prompt']);
    assert.deepEqual(draftTexts(sandbox), []);
  });

  it("asks for arguments, with the command's completions", async () => {
    const { client, sandbox } = linked;
    const { open } = await client.pick('commands', '/deploy', 'arguments');
    const page = await client.open(open!.page, 'sta', open!.params);
    assert.deepEqual(page.labels, ['/deploy sta', 'staging', 'stable']);
    assert.equal((await page.act('stable', 'complete')).open?.query, 'stable');
    await page.search();
    await page.act('staging');
    await client.waitForNotice('Deployed to [staging]');
    await page.act('/deploy sta');
    await client.waitForNotice('Deployed to [sta]');

    const failing = await client.open('arguments', 'long words', { name: 'broken', source: 'extension' });
    await assert.rejects(failing.act('/broken'), /\/broken failed: No luck/);
    assert.deepEqual(draftTexts(sandbox), ['/broken long words']);
  });

  onBothLines('makes a draft of text that a command overwrites, and none when it only adds', async () => {
    const { client, pi, sandbox } = linked;
    await typed('Mine');
    await run('/append');
    await pi.waitForEditor('Mine and more');
    await run('/overwrite');
    await pi.waitForEditor('Written by the command');
    await client.waitForNotice('/overwrite replaced what was typed');
    assert.deepEqual(draftTexts(sandbox), ['Mine and more']);
  });

  it('fills the editor with a skill or template, and remembers the order in another pi', async () => {
    const { client, pi, sandbox } = linked;
    await typed('Mine');
    await client.pick('skills', '/skill:review');
    await pi.waitForEditor('/skill:review');
    assert.deepEqual(draftTexts(sandbox), ['Mine']);
    sandbox.write('~/.pi/palette/recent-commands.json', '{ broken');
    assert.deepEqual((await client.page('templates')).labels, ['/explain', '/zoom']);
    await client.pick('templates', '/zoom');
    await pi.waitForEditor('/zoom');

    const second = await sandbox.startPi();
    assert.deepEqual((await (await Client.connect(sandbox, second)).page('templates')).labels, ['/zoom', '/explain']);
    await second.stop();
  });

  onBothLines('runs skills and templates by name, and never sends what is no command', async () => {
    const { client, sandbox } = linked;
    await assert.rejects(run('/etc/hosts is wrong'), /Command not found: \/etc\/hosts/);
    await assert.rejects(run(' '), /no name/);
    await assert.rejects(client.run('send', { text: '/deplyo now' }), /nearest is \/deploy/);
    await assert.rejects(client.run('send', { text: '/login' }), /only works typed in pi's terminal/);
    await assert.rejects(run('/compact'), /Nothing to compact/);
    await run('explain\nmonads');
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, ['Explain monads simply.']);
    await client.answer('followUp').run('send', { text: '/skill:review now' });
    await sandbox.model.waitForRequest(/Steps of review\.[^]*now$/);
  });

  it('asks again after a wrong name, and sends a path as a message', async () => {
    const { client, sandbox } = linked;
    await client.answer('/deplyo x', '/etc/hosts is wrong').run('send');
    assert.partialDeepStrictEqual(client.questions[1], { value: '/deplyo x' });
    assert.deepEqual((await sandbox.model.waitForRequest('/etc/hosts')).userTexts, ['/etc/hosts is wrong']);
  });

  it('answers a script once its command is accepted, and keeps the dialog in the terminal', async () => {
    const { pi, sandbox, client } = linked;
    const mirrored = mirroredIn(client);
    const script = await Link.connect(await recordOf(sandbox, pi));
    await assert.rejects(script.run({ action: 'run', args: { command: '/broken' } }), /No luck/);
    assert.deepEqual(await script.run({ action: 'run', args: { command: '/broken-later' } }), {});
    await pi.waitFor('Go on?');
    await pi.answer('Enter');
    await pi.waitFor('/broken-later failed: No luck later');
    assert.deepEqual(mirrored.all, []);
    script.channel.close();
  });

  onBothLines("keeps taking prompts after a command switches session under a typed command's dialog", async () => {
    const { client, pi } = linked;
    const { sessionId } = client.state;
    pi.submit('/broken-later');
    await client.waitForState({ activity: 'waiting' });
    await run('/fresh');
    await until(() => client.state.sessionId !== sessionId && client.state.activity === 'idle');
    await modelIsAsked('Still there?');
  });

  it('is current after a command reloads pi', async () => {
    const { client, pi, sandbox } = linked;
    sandbox.write('~/.pi/agent/skills/added/SKILL.md', skill('added'));
    await run('/refresh');
    await until(async () => (await client.page('skills')).labels.includes('/skill:added'));
    await pi.waitFor('Reloaded');
    await run('/deploy again');
    await modelIsAsked('Still there?');
    assert.deepEqual(client.notices, [{ message: 'Deployed to [again]', level: 'info' }]);
  });

  it('runs well-formed extension actions, read at each opening', async () => {
    const { client } = linked;
    const mirrored = mirroredIn(client);
    const page = await client.open('actions');
    assert.deepEqual(page.labels, ['Tickets: Name Session', 'Fixture: Fail', 'Fixture: Once']);
    await page.act('Tickets');
    (await mirrored.next()).answer('42');
    await client.waitForState({ sessionName: 'Ticket 42' });
    await assert.rejects(page.act('Fixture: Fail'), /Fixture: Fail failed: .*JSON/);
    await page.act('Fixture: Once');
    (await mirrored.next()).answer('0');
    await client.waitForNotice('Once: yes');
    await assert.rejects(page.act('Fixture: Once'), /withdrawn/);
    assert.deepEqual((await client.page('actions')).labels, ['Tickets: Name Session', 'Fixture: Fail']);
  });

  it("copies the editor's text, with pastes expanded", async () => {
    const { client, pi } = linked;
    await assert.rejects(client.run('copyEditor'), /Nothing to copy/);
    const long = 'line\n'.repeat(50) + 'end';
    pi.paste(long);
    await pi.waitFor('[paste');
    assert.equal((await client.pick('root', 'Editor: Copy Content')).copy, long);
  });

  onBothLines('takes one queued message back and keeps the others in order', async () => {
    const { client, pi, sandbox } = linked;
    const held = sandbox.model.hold();
    await modelIsAsked('Work');
    const page = await client.open('queue');
    for (const text of ['A', 'B', 'A', 'C']) await client.run('send', { text, deliverAs: 'followUp' });
    await client.run('send', { text: 'Turn left', deliverAs: 'steer' });
    await typed('Mine');
    const { rows } = await page.search();
    assert.deepEqual(
      rows.map(({ label, description }) => `${label}: ${description}`),
      ['Turn left: Steer · 1 line', ...['A', 'B', 'A', 'C'].map((text) => `${text}: Follow-up · 1 line`)],
    );
    await client.link.act({ view: page.view, row: rows[3].id, action: 'edit' });
    await pi.waitForEditor('A');
    assert.equal((await client.pick('queue', 'Turn left', 'preview')).document?.text, 'Turn left');
    await client.pick('queue', 'Turn left', 'park');
    assert.deepEqual(draftTexts(sandbox), ['Turn left', 'Mine']);
    await until(() => !pi.screen().includes('Turn left'));
    held.release();
    assert.deepEqual((await sandbox.model.waitForRequest(/^C$/)).userTexts, ['Work', 'A', 'B', 'C']);
    await assert.rejects(
      client.link.act({ view: page.view, row: rows[2].id, action: 'edit' }),
      /not on the Queue page/,
    );
  });

  onBothLines('gives back what waits for a compaction, and never sends a skill that has gone meanwhile', async () => {
    const { client, pi, sandbox } = linked;
    await modelIsAsked('Work');
    await pi.waitFor('Reply 1.');
    await client.waitForState({ activity: 'idle' });
    const held = sandbox.model.hold();
    await client.run('compact');
    await held.started();
    await client.run('send', { text: 'First', deliverAs: 'steer' });
    await client.run('send', { text: 'Second', deliverAs: 'steer' });
    const page = await client.open('queue');
    await client.link.act({ view: page.view, action: 'editAll' });
    await pi.waitForEditor('First\n\nSecond');
    pi.keys('Enter');
    await pi.waitForEditor('');
    await client.answer('followUp').run('run', { command: '/skill:review it' });
    await client.run('send', { text: 'Held', deliverAs: 'steer' });
    await client.pick('queue', 'Held', 'park');
    await client.pick('queue', 'First Second', 'park');
    assert.deepEqual((await client.page('queue')).labels, ['/skill:review it']);

    fs.rmSync(sandbox.path('~/.pi/agent/skills/review'), { recursive: true });
    held.release();
    await eventually(() => assert.deepEqual(draftTexts(sandbox), ['/skill:review it', 'First\n\nSecond', 'Held']));
    assert.ok(!sandbox.model.requests.some(({ raw }) => raw.includes('/skill:review it')));
  });
});
