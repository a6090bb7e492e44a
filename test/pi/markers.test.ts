import assert from 'node:assert/strict';
import fs from 'node:fs';
import { isRunning } from '../../common/src/storage/instances';
import { Client, draftTexts, forEachLine, type Linked, onBothLines, sharedPi, until } from '../support';

const EXACT = '\tif (a)  \r\n\t\treturn "日本 $1";\r\n';
const HOSTILE = 'a\x1b]0;taken\x07b\x1b[201~\rquit\r\x1b[2J\x03';
const MARKER = /\[\S+#[0-9a-f]{8}\]/;
const STORE = '~/.pi/palette/attachments';
const FILES = {
  '~/.pi/agent/prompts/explain.md': 'Explain $1 to $2.',
  '~/.pi/agent/skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits code\n---\nAudit it.',
};

function helpers(linked: Linked) {
  const selection = (text = EXACT) => ({
    path: linked.sandbox.path('src/app.ts'),
    language: 'typescript',
    parts: [{ lines: [10, 24], text }],
  });
  /** Returns the marker, once pi's editor shows it. */
  const add = async (prompt: string, text = EXACT) => {
    await linked.client.run('attach', { prompt, attachments: [selection(text)] });
    return until(() => MARKER.exec(linked.pi.editorText())?.[0], 'the marker');
  };
  const assertExact = async (start: string, text = EXACT, count = 1) => {
    const matching = () => linked.sandbox.model.requests.filter(({ userTexts }) => userTexts.at(-1)!.includes(start));
    const request = await until(() => matching()[count - 1], `request ${count} with "${start}"`);
    const sent = request.userTexts.at(-1)!;
    const opening = `<attachment for="${MARKER.exec(sent)?.[0]}" path="src/app.ts" lines="10-24" language="typescript">`;
    assert.equal(sent.slice(sent.indexOf('<attachment')), `${opening}\n${text}\n</attachment>`);
    return request;
  };
  const idle = async () => {
    await linked.pi.waitFor(`Reply ${linked.sandbox.model.requests.length}.`);
    await linked.client.waitForState({ activity: 'idle' });
  };
  const busy = async () => {
    const held = linked.sandbox.model.hold();
    await linked.client.run('send', { text: 'Long job' });
    await held.started();
    return held;
  };
  return { selection, add, assertExact, idle, busy };
}

forEachLine('a marker', (line) => {
  const linked = sharedPi(line, { files: FILES });
  const { selection, add, assertExact, idle, busy } = helpers(linked);

  onBothLines(
    'goes in at the cursor, submits nothing, and brings the text as it was, also in later requests',
    async () => {
      const { pi, sandbox } = linked;
      pi.type('Before after');
      pi.keys(...Array(6).fill('Left'));
      await pi.caughtUp();
      const marker = await add('');
      assert.match(marker, /^\[src\/app\.ts:10-24#/);
      assert.equal(pi.editorText().replace(/ +/g, ' '), `Before ${marker} after`);
      assert.equal(sandbox.model.requests.length, 0);
      sandbox.write('src/app.ts', 'changed since');
      pi.keys('Enter');
      const first = await assertExact('Before');
      await idle();
      pi.submit('And then');
      assert.deepEqual((await sandbox.model.waitForRequest('And then')).userTexts, [...first.userTexts, 'And then']);
    },
  );

  it('is stored for the owner alone', async () => {
    const marker = await add('Private');
    const mode = (file: string) => fs.statSync(linked.sandbox.path(file)).mode & 0o777;
    assert.deepEqual([mode(STORE), mode(`${STORE}/${marker.slice(-9, -1)}.json`)], [0o700, 0o600]);
  });

  it('works through a draft, /reload and a session switch', async () => {
    const { pi, client } = linked;
    await add('Travelled');
    await client.run('saveDraft');
    await pi.waitForEditor('');
    pi.submit('/reload');
    await pi.waitFor('Reloaded');
    await client.run('restoreDraft');
    await client.run('newSession');
    await pi.waitForEditor(MARKER);
    pi.keys('Enter');
    await assertExact('Travelled');
  });

  it('works when recalled with the up arrow', async () => {
    const { pi } = linked;
    const marker = await add('Again');
    pi.keys('Enter');
    await assertExact('Again');
    await idle();
    pi.keys('Up');
    await pi.waitForEditor(`Again ${marker}`);
    pi.keys('Enter');
    await assertExact('Again', EXACT, 2);
  });

  onBothLines("comes back alone from pi's own /tree and /fork, and works when resubmitted", async () => {
    const { pi, sandbox } = linked;
    const marker = await add('Again', HOSTILE);
    pi.keys('Enter');
    await assertExact('Again', HOSTILE);
    await idle();
    pi.submit('/tree');
    await pi.waitFor('user: Again');
    assert.doesNotMatch(pi.screen().split('Session Tree')[1], /<attachment/);
    pi.keys('Up', 'Enter');
    await pi.waitFor('No summary');
    pi.keys('Enter');
    await pi.waitForEditor(`Again ${marker}`);
    pi.keys('Enter');
    await assertExact('Again', HOSTILE, 2);
    await idle();

    fs.rmSync(sandbox.path(`${STORE}/${marker.slice(-9, -1)}.json`));
    pi.submit('/fork');
    await pi.waitFor('Fork from Message');
    assert.doesNotMatch(pi.screen(), /<attachment/);
    pi.keys('Enter');
    await pi.waitForEditor(`Again ${marker}`);
    pi.keys('Enter');
    await assertExact('Again', HOSTILE, 3);
  });

  onBothLines('works as a steer and as a follow-up', async () => {
    const { pi } = linked;
    const held = await busy();
    await add('Later', 'for\tlater\r\n');
    pi.keys('M-Enter');
    await pi.waitFor('Follow-up: Later');
    await add('Sooner');
    pi.keys('Enter');
    await pi.waitFor('Steering: Sooner');
    held.release();
    await assertExact('Sooner');
    await assertExact('Later', 'for\tlater\r\n');
  });

  onBothLines('comes back short after Esc, and works when resubmitted', async () => {
    const { pi, client } = linked;
    await busy();
    const marker = await add('Withdrawn');
    pi.keys('Enter');
    await pi.waitFor('Steering: Withdrawn');
    pi.keys('Escape');
    await pi.waitForEditor(`Withdrawn ${marker}`);
    await client.waitForState({ activity: 'idle' });
    pi.keys('Enter');
    await assertExact('Withdrawn');
  });

  onBothLines('works when typed during a compaction', async () => {
    const { pi, client, sandbox } = linked;
    for (const text of ['One', 'Two']) {
      await client.run('send', { text });
      await sandbox.model.waitForRequest(text);
      await idle();
    }
    const held = sandbox.model.hold();
    await client.run('compact');
    await held.started();
    await add('Meanwhile');
    pi.keys('Enter');
    await pi.waitFor('Steering: Meanwhile');
    held.release();
    await assertExact('Meanwhile');
  });

  onBothLines("works as a template's or a skill's argument, typed or submitted", async () => {
    const { pi, client } = linked;
    const marker = await add('/explain');
    pi.submit('children');
    await assertExact(`Explain ${marker} to children.`);
    await idle();
    await add('/skill:audit');
    pi.keys('Enter');
    await assertExact('Audit it.');
    await idle();
    await client.run('attach', { prompt: '/skill:audit', submit: true, attachments: [selection()] });
    await assertExact('Audit it.', EXACT, 2);
    await idle();
    await client.run('attach', {
      prompt: '/skill:audit',
      submit: true,
      deliverAs: 'followUp',
      attachments: [selection()],
    });
    await assertExact('Audit it.', EXACT, 3);
    const mistyped = client.run('attach', { prompt: '/explian', submit: true, attachments: [selection()] });
    await assert.rejects(mistyped, /Command not found: \/explian/);
  });

  it('sends nothing once deleted, and neither does a look-alike', async () => {
    const { pi, sandbox } = linked;
    const marker = await add('Deleted');
    pi.keys('C-u');
    await pi.waitForEditor('');
    const typed = `[src/app.ts:10-24] [src/app.ts:10-24#0123abcd] ${marker.replace('10-24', '1-99')}`;
    pi.submit(typed);
    assert.deepEqual((await sandbox.model.waitForRequest()).userTexts, [typed]);
    await pi.waitFor('went as plain text');
  });

  it('goes at once with submit, and leaves what is typed', async () => {
    const { pi, client } = linked;
    pi.paste('Half\ntyped');
    await pi.waitForEditor('Half\ntyped');
    const outcome = await client.run('attach', { prompt: 'Now', submit: true, attachments: [selection()] });
    assert.equal(outcome.delivery, 'delivered');
    await assertExact('Now');
    await idle();
    await client.run('attach', { prompt: 'Next', submit: true, deliverAs: 'followUp', attachments: [selection()] });
    await assertExact('Next');
    await idle();
    assert.equal(pi.editorText(), 'Half\ntyped');
  });

  it('keeps a question that could not be sent, with its marker, as a draft', async () => {
    const { client, sandbox } = linked;
    await busy();
    client.answer('Why so?', null);
    assert.ok((await client.run('attach', { askForPrompt: true, attachments: [selection()] })).cancelled);
    assert.match(draftTexts(sandbox).join(), /^Why so\? \[src\/app\.ts:10-24#\w+\]$/);
  });

  it('survives a restart and the clean-up, and keeps escape sequences off the terminal', async () => {
    const { sandbox } = linked;
    const stored = (marker: string) => sandbox.path(`${STORE}/${marker.slice(-9, -1)}.json`);
    const submitted = await add('Hostile', HOSTILE);
    assert.equal(sandbox.model.requests.length, 0);
    linked.pi.keys('Enter');
    await assertExact('Hostile', HOSTILE);
    await idle();
    assert.notEqual(linked.pi.title(), 'taken');
    const drafted = await add('Drafted');
    await linked.client.run('saveDraft');
    await linked.pi.waitForEditor('');
    const recent = await add('Recent');
    await linked.pi.quit();
    await linked.pi.stop();
    await until(() => !isRunning(linked.pi.pid), 'the first pi to be gone');

    const pi = (linked.pi = await sandbox.startPi({ args: ['--continue'] }));
    const client = (linked.client = await Client.connect(sandbox, pi));
    await pi.waitFor(`Hostile ${submitted}`);
    assert.notEqual(pi.title(), 'taken');
    assert.doesNotMatch(pi.screen(), /attachment|quit/);

    const longAgo = new Date(Date.now() - 31 * 86_400_000);
    for (const marker of [submitted, drafted]) fs.utimesSync(stored(marker), longAgo, longAgo);
    await add('First of this pi');
    await until(() => !fs.existsSync(stored(submitted)), 'the clean-up');
    await until(() => fs.statSync(stored(drafted)).mtime > longAgo, "the draft's attachment to be renewed");
    assert.ok(fs.existsSync(stored(recent)));

    pi.keys('C-u');
    await pi.waitForEditor('');
    pi.keys('Up');
    await pi.waitForEditor(`Hostile ${submitted}`);
    pi.keys('Enter');
    await assertExact('Hostile', HOSTILE, 2);
    await idle();
    await client.run('restoreDraft');
    await pi.waitForEditor(`Drafted ${drafted}`);
    pi.keys('Enter');
    await assertExact('Drafted');
  });
});
