import assert from 'node:assert/strict';
import fs from 'node:fs';
import { askApproval, type Proposal, type Verdict } from '../../common/src/protocol/review';
import {
  type Client,
  draftTexts,
  eventually,
  forEachLine,
  onBothLines,
  sharedPi,
  startLinked,
  until,
} from '../support';
import { edit, startRun, toolResults, write } from '../support/review';

const extensionWithTool = (name: string) => `export default (pi) => pi.registerTool({
  name: '${name}', label: '${name}', description: 'Patches', parameters: { type: 'object', properties: {} },
  execute: async () => ({ content: [{ type: 'text', text: 'Patched' }] }),
});`;

forEachLine('approving edits', (line) => {
  const linked = sharedPi(line);
  const idle = () => linked.client.waitForState({ activity: 'idle' });

  function approver(client: Client) {
    const asked: (Proposal & { decide(verdict: Verdict): void; withdrawn: AbortSignal })[] = [];
    client.link.channel.onRequest(
      askApproval,
      (proposal, withdrawn) => new Promise<Verdict>((decide) => asked.push({ ...proposal, decide, withdrawn })),
    );
    return () => until(() => asked.shift(), 'a proposal');
  }

  it('is off by default, and changes no request when on', async () => {
    const { sandbox, client } = linked;
    await startRun(linked, 'Go', [write('free.txt', 'x')]);
    await idle();
    assert.equal(sandbox.read('free.txt'), 'x');
    await client.pick('settings', 'Approve edits: off');
    await client.run('newSession');
    await client.run('send', { text: 'Go' });
    const [first, , withApproval] = await until(() => sandbox.model.requests[2] && sandbox.model.requests);
    assert.deepEqual([withApproval.body.messages, withApproval.body.tools], [first.body.messages, first.body.tools]);
  });

  it("asks about the arguments when an extension has replaced pi's tool", async () => {
    const files = { 'tool.ts': extensionWithTool('edit'), '~/.pi/palette/settings.json': '{ "approveEdits": true }' };
    const own = await startLinked(line, { files, extensions: ['tool.ts'] });
    await startRun(own, 'Go', [{ name: 'edit', arguments: { patch: 'anything' } }]);
    await own.pi.waitFor(/"patch": "anything"[^]*an extension has replaced the tool/);
    await own.pi.answer('Enter');
    await until(() => toolResults(own.sandbox).includes('Patched'));
    await own.sandbox.dispose();
  });

  it("asks about any other extension's tool, until the user allows it for the session", async () => {
    const files = {
      'tool.ts': extensionWithTool('patch'),
      '~/.pi/palette/settings.json': '// Mine\n{ "approveEdits": true, }',
    };
    const own = await startLinked(line, { files, extensions: ['tool.ts'] });
    const next = approver(own.client);
    const patch = { name: 'patch', arguments: { file: 'a.txt' } };
    await startRun(own, 'Go', [{ name: 'read', arguments: { path: 'tool.ts' } }, patch], [patch, patch]);
    assert.partialDeepStrictEqual(await next(), { after: '{\n  "file": "a.txt"\n}', tool: { name: 'patch' } });
    await own.pi.waitFor('allow this tool for the session');
    await own.pi.answer('Down', 'Enter');
    await eventually(() => assert.deepEqual(toolResults(own.sandbox).slice(1), ['Patched', 'Patched', 'Patched']));
    await own.client.run('newSession', { whenBusy: 'stop' });
    await startRun(own, 'Again', [patch]);
    await next();
    await own.sandbox.dispose();
  });

  describe('when on', () => {
    before(() => linked.sandbox.write('~/.pi/palette/settings.json', '{ "approveEdits": true }'));

    onBothLines('shows each result before it is written, and takes a rejection, an edit or an acceptance', async () => {
      const { sandbox, client } = linked;
      const next = approver(client);
      sandbox.write('dos.txt', '\ufeffone\r\n\ttwo\r\n');
      await startRun(
        linked,
        'Go',
        [write('new.txt', 'first\n'), edit('dos.txt', 'missing', 'x')],
        [write('new.txt', 'second\n'), edit('dos.txt', 'one', '1'), edit('dos.txt', 'two', '2')],
      );
      (await next()).decide({ accept: false, reason: 'Wrong name' });
      const again = await next();
      assert.deepEqual([again.before, again.after, again.note], ['', 'second\n', 'new file']);
      assert.ok(!fs.existsSync(sandbox.path('new.txt')));
      again.decide({ accept: true, text: 'mine\n' });
      const first = await next();
      assert.deepEqual([first.before, first.after, first.note], ['one\n\ttwo\n', '1\n\ttwo\n', undefined]);
      first.decide({ accept: true, text: 'uno\n\ttwo\n' });
      const second = await next();
      assert.deepEqual([second.before, second.after], ['uno\n\ttwo\n', 'uno\n\t2\n']);
      second.decide({ accept: true });
      await idle();

      assert.deepEqual([sandbox.read('new.txt'), sandbox.read('dos.txt')], ['mine\n', '\ufeffuno\r\n\t2\r\n']);
      const results = toolResults(sandbox);
      assert.match(results[0], /rejected.*Wrong name/);
      assert.match(results[1], /Could not find/);
      assert.match(results[2], /The user edited your version[^]*-second\n\+mine/);
      assert.deepEqual(
        (await client.page('changes')).rows.map((row) => row.description),
        ['modified', 'added'],
      );
    });

    it("asks again when the file has changed, and never loses the user's version", async () => {
      const { sandbox, client } = linked;
      const next = approver(client);
      sandbox.write('a.txt', 'one\n');
      await startRun(linked, 'Go', [edit('a.txt', 'one', '1')]);
      const first = await next();
      sandbox.write('a.txt', 'one\ntwo\n');
      first.decide({ accept: true });
      const second = await next();
      assert.deepEqual([second.after, second.note], ['1\ntwo\n', 'the file has changed since the last diff']);
      assert.equal(sandbox.read('a.txt'), 'one\ntwo\n');
      fs.rmSync(sandbox.path('a.txt'));
      second.decide({ accept: true, text: 'my own words\n' });
      await idle();
      assert.ok(!fs.existsSync(sandbox.path('a.txt')));
      assert.deepEqual(draftTexts(sandbox), ['my own words\n']);
    });

    onBothLines('stays answerable in the terminal when the window goes, with all three answers', async () => {
      const { sandbox, pi, client } = linked;
      const next = approver(client);
      sandbox.write('tabs.txt', 'top\r\n\tone\r\n');
      const long = Array.from({ length: 30 }, (_, n) => `line ${n}\n`).join('');
      await startRun(linked, 'Go', [write('no.txt', 'x\n'), edit('tabs.txt', 'one', 'two'), write('long.txt', long)]);
      await next();
      client.link.channel.close();
      await pi.waitFor('Approve this write of no.txt? (new file)');
      await pi.answer('Down', 'Down', 'Enter');
      await pi.waitFor('Why not?');
      pi.type('Not needed');
      pi.keys('Enter');
      await pi.waitFor(/\+ +two[^]*Approve this edit of tabs.txt/);
      await pi.answer('Down', 'Enter');
      await pi.waitFor('Edit the file as it will be written');
      pi.type('end');
      pi.keys('Enter');
      await pi.waitFor('Show more of the diff');
      await pi.answer('Enter');
      await pi.waitFor(/\+line 29[^]*Back to the top/);
      assert.ok(!fs.existsSync(sandbox.path('long.txt')));
      pi.keys('Down', 'Enter');
      await until(() => sandbox.model.requests.length === 2);
      assert.match(toolResults(sandbox)[0], /Their reason: Not needed/);
      assert.deepEqual([sandbox.read('tabs.txt'), sandbox.read('long.txt')], ['top\r\n\ttwo\r\nend\r\n', long]);
    });

    onBothLines('keeps a sentence that is being typed, whose Enter answers nothing', async () => {
      const { sandbox, pi } = linked;
      pi.type('and also ');
      await pi.waitForEditor('and also');
      await startRun(linked, 'Go', [write('unseen.txt', 'x\n')]);
      await pi.waitFor('Approve this write of unseen.txt');
      pi.type('just keep jokes');
      pi.keys('Enter', 'Enter');
      pi.type('!');
      await pi.waitFor(/Your prompt is kept: and also just keep jokes![^]*→ Accept/);
      assert.ok(!fs.existsSync(sandbox.path('unseen.txt')));
      await pi.answer('Up', 'Enter');
      await idle();
      assert.deepEqual([sandbox.read('unseen.txt'), pi.editorText()], ['x\n', 'and also just keep jokes!']);
    });

    it("takes no key that was meant for pi's model picker", async () => {
      const { sandbox, pi } = linked;
      pi.keys('C-l');
      await pi.waitFor('m2');
      const held = sandbox.model.hold({ toolCalls: [write('picked.txt', 'x\n')] });
      await linked.client.run('send', { text: 'Go' });
      await held.started();
      held.release();
      // The keys must follow the question at once, however slow this machine is, so they start before it and go on.
      await until(
        () => (pi.keys('Down', 'Up'), pi.screen().includes('Approve this write of picked.txt')),
        'the question',
      );
      pi.keys('Down', 'Up', 'Enter');
      await pi.caughtUp();
      await pi.answer('Escape');
      await idle();
      assert.ok(!fs.existsSync(sandbox.path('picked.txt')));
    });

    it('keeps an edit of the proposal that Esc closes, and a reason that Stop cuts short', async () => {
      const { sandbox, pi, client } = linked;
      await startRun(linked, 'Go', [write('esc.txt', 'theirs')]);
      await pi.waitFor('Approve this write of esc.txt');
      await pi.answer('Down', 'Enter');
      await pi.waitFor('Edit the file as it will be written');
      pi.type(' and mine');
      pi.keys('Escape');
      await pi.waitFor(/saved under Drafts[^]*Approve this write/);
      await pi.answer('Down', 'Down', 'Enter');
      await pi.waitFor('Why not?');
      pi.type('first thought');
      await pi.waitFor('first thought');
      pi.keys('Escape');
      await pi.waitFor('Approve this write');
      await pi.answer('Down', 'Down', 'Enter');
      await pi.waitFor('Why not?');
      pi.type('my reason');
      await pi.waitFor('my reason');
      await client.run('abort');
      await eventually(() => assert.deepEqual(draftTexts(sandbox), ['my reason', 'first thought', 'theirs and mine']));
    });

    it('keeps both an edited proposal and a line that is saved meanwhile', async () => {
      const { sandbox, client } = linked;
      const next = approver(client);
      sandbox.write('both.txt', 'one\r\ntwo\r\n');
      await startRun(linked, 'Go', [edit('both.txt', 'one', '1')], [write('both.txt', 'whole\r\ntwo\r\nsaved\r\n')]);
      const first = await next();
      sandbox.write('both.txt', 'one\r\ntwo\r\nsaved\r\n');
      first.decide({ accept: true, text: 'uno\ntwo\n' });
      (await next()).decide({ accept: true });

      const whole = await next();
      assert.equal(sandbox.read('both.txt'), 'uno\r\ntwo\r\nsaved\r\n');
      sandbox.write('both.txt', 'uno\r\ntwo\r\nsaved\r\nagain\r\n');
      whole.decide({ accept: true });
      (await next()).decide({ accept: true });
      await idle();
      assert.equal(sandbox.read('both.txt'), 'whole\r\ntwo\r\nsaved\r\nagain\r\n');
    });

    it('shows and names what an edit does to a Latin-1 file, and to mixed line ends', async () => {
      const { sandbox, client } = linked;
      const next = approver(client);
      sandbox.write('latin.txt', Buffer.from('one\ncaf\xe9\n', 'latin1'));
      sandbox.write('mixed.txt', 'one\r\ntwo\nthree\n');
      await startRun(linked, 'Go', [edit('latin.txt', 'one', '1'), write('mixed.txt', '1\r\ntwo\r\nthree\r\n')]);
      for (const note of [/damaged: the file was not UTF-8/, /line ends change from mixed to CRLF/]) {
        const proposal = await next();
        assert.match(proposal.note!, note);
        if (proposal.path.endsWith('latin.txt'))
          assert.deepEqual([proposal.before, proposal.after], ['one\ncafé\n', '1\ncaf\ufffd\n']);
        proposal.decide({ accept: true });
      }
      await idle();
      const { document } = await client.pick('runs', 'Go', 'preview');
      assert.match(document!.text, /damaged[^]*-café[^]*\+caf\ufffd[^]*from mixed to CRLF/);
    });

    it('ends the wait and the run at Esc or Stop, and keeps what was typed', async () => {
      const { sandbox, pi, client } = linked;
      const next = approver(client);
      pi.paste('Half a prompt');
      await pi.waitForEditor('Half a prompt');
      for (const stop of [() => pi.answer('Escape'), () => client.run('abort')]) {
        await startRun(linked, 'Go', [write('never.txt', 'x'), write('nor.txt', 'x')]);
        const proposal = await next();
        await pi.waitFor('Approve this write of never.txt');
        await client.waitForState({ activity: 'waiting' });
        await stop();
        await until(() => proposal.withdrawn.aborted);
        proposal.decide({ accept: true });
        await idle();
        await pi.waitForEditor('Half a prompt');
      }
      assert.deepEqual(
        ['never.txt', 'nor.txt'].filter((file) => fs.existsSync(sandbox.path(file))),
        [],
      );
    });

    it('says so when the terminal is too short for the diff', async () => {
      const { pi } = linked;
      pi.resize(120, 15);
      await startRun(linked, 'Go', [write('short.txt', 'one\ntwo\n')]);
      await pi.waitFor('make this terminal taller');
      pi.resize(130, 22);
      await pi.waitFor(/─{130}/);
      await pi.answer('Down', 'Down', 'Down', 'Enter');
      await pi.waitFor(/\+one *\n \+two[^]*Reject/);
      pi.keys('Escape');
      await idle();
      // tmux tells pi of a new size late, and until then the next diff would be paged.
      pi.resize(140, 40);
      await pi.waitFor(/─{140}/);
    });

    it('shows the arguments for a file too large to compare', async () => {
      const { sandbox, pi } = linked;
      sandbox.write('huge.txt', `needle\n${`${'x'.repeat(99)}\n`.repeat(11_000)}`);
      await startRun(linked, 'Go', [edit('huge.txt', 'needle', 'pin')]);
      await pi.waitFor('There is no diff: the file is larger than 1 MiB');
      await pi.answer('Up', 'Enter');
      await idle();
      assert.ok(sandbox.read('huge.txt').startsWith('pin\n'));
    });
  });
});
