import assert from 'node:assert/strict';
import { requestDialog } from '../../common/src/protocol/dialogs';
import { Client, draftTexts, eventually, forEachLine, onBothLines, sharedPi, until } from '../support';
import { examples, fixture, mirroredIn } from '../support/dialogs';

forEachLine('dialogs', (line) => {
  const extensions = [fixture('dialogs'), ...examples(line, 'permission-gate', 'timed-confirm', 'tools', 'handoff')];
  const linked = sharedPi(line, { extensions });
  const run = (command: string) => linked.client.run('run', { command });
  const waitingFor = (question: RegExp) =>
    until(() => question.test(linked.client.state.dialog?.question ?? '') && linked.client.state.dialog);
  let mirrored: ReturnType<typeof mirroredIn>;
  beforeEach(() => (mirrored = mirroredIn(linked.client)));

  onBothLines('shows all four on both sides, and takes the answers from the editor', async () => {
    const { client, pi } = linked;
    await run('/survey');
    for (const [kind, title, answer] of [
      ['select', 'Which target?', '1'],
      ['select', 'Deploy?\nIt replaces the running build.', '0'],
      ['input', 'Release name', 'Maple'],
      ['editor', 'Release notes', 'One\n\tTwo'],
    ]) {
      const dialog = await mirrored.next();
      assert.partialDeepStrictEqual(dialog.question, { kind, title });
      await pi.waitFor(title.split('\n')[0]);
      dialog.answer(answer);
    }
    await client.waitForNotice('survey: ["local $(pwd)",true,"Maple","One\\n\\tTwo"]');
    await client.waitForState({ activity: 'idle', dialog: undefined });
    await pi.waitForEditor('');
    assert.doesNotMatch(pi.screen(), /Which target|Release n/);
  });

  it('withdraws each from the editor when the terminal answers first', async () => {
    const { client, pi, sandbox } = linked;
    await run('/survey');
    for (const title of ['Which target?', 'Deploy?', 'Release name', 'Release notes']) {
      const dialog = await mirrored.next();
      await pi.waitFor(title);
      await pi.answer('Enter');
      await until(() => dialog.withdrawn.aborted);
      if (dialog.question.kind !== 'editor') dialog.answer(dialog.question.kind === 'input' ? 'Too late' : '1');
    }
    await client.waitForNotice('survey: ["staging",true,"","First line\\nSecond line"]');
    await eventually(() => assert.deepEqual(draftTexts(sandbox), ['Too late']));
  });

  onBothLines('keeps what was typed in the terminal when the editor answers or cancels', async () => {
    const { client, pi, sandbox } = linked;
    for (const [command, answer, report] of [
      ['/line', 'Ada', 'line: "Ada"'],
      ['/notes', null, 'notes: undefined'],
    ] as const) {
      await run(command);
      pi.type(`half of ${command}`);
      await pi.waitFor(`half of ${command}`);
      (await mirrored.next()).answer(answer);
      await client.waitForNotice(report);
    }
    await eventually(() => assert.deepEqual(draftTexts(sandbox), ['Starthalf of /notes', 'half of /line']));
  });

  it('asks only the window that ran the command, and stays open when that window goes', async () => {
    const { client, pi, sandbox } = linked;
    const other = await Client.connect(sandbox, pi);
    const elsewhere = mirroredIn(other);
    await other.run('run', { command: '/remembered' });
    await elsewhere.next();
    other.link.channel.close();
    const { id } = await waitingFor(/earlier context/);
    assert.deepEqual(mirrored.all, []);
    client.link.channel.notify(requestDialog, { id });
    (await mirrored.next()).answer('0');
    await pi.waitFor('remembered: "yes"');

    client.link.channel.notify(requestDialog, { id });
    await client.page('root');
    assert.equal(mirrored.all.length, 1);
  });

  it('only announces a dialog that a command leaves behind', async () => {
    await run('/afterwards');
    await waitingFor(/Left behind/);
    assert.deepEqual(mirrored.all, []);
  });

  onBothLines('answers the lower of two dialogs without disturbing the upper', async () => {
    const { client, pi } = linked;
    await run('/choose Lower');
    await run('/choose Upper');
    (await mirrored.next()).answer('1');
    await client.waitForNotice('choose: "green"');
    await pi.waitFor('Upper');
    await pi.answer('Enter');
    await client.waitForNotice('choose: "red"');
  });

  it("permission-gate: the question of a run that a command triggers is not the command's", async () => {
    const { client, sandbox } = linked;
    sandbox.model.next({ toolCalls: [{ name: 'bash', arguments: { command: 'rm -rf build' } }] });
    await run('/trigger');
    const { id } = await waitingFor(/Dangerous command/);
    assert.deepEqual(mirrored.all, []);
    client.link.channel.notify(requestDialog, { id });
    const permission = await mirrored.next();
    assert.match(permission.question.title, /\n {2}rm -rf build\n/);
    permission.answer('1');
    await sandbox.model.waitForRequest(({ raw }) => raw.includes('Blocked by user'));
    client.link.channel.notify(requestDialog, { id: (await waitingFor(/Happy with the run/)).id });
    assert.equal((await mirrored.next()).question.title, 'Happy with the run?');
  });

  it("leaves a command's late question for the user to open", async () => {
    await run('/late');
    const { id } = await waitingFor(/Deploy now/);
    assert.deepEqual(mirrored.all, []);
    linked.client.link.channel.notify(requestDialog, { id });
    (await mirrored.next()).answer('0');
    await linked.client.waitForNotice('late: "yes"');
  });

  it('timed-confirm: a timeout closes both copies', async () => {
    await run('/timed');
    const { withdrawn } = await mirrored.next();
    await linked.client.waitForNotice('Cancelled or timed out');
    await until(() => withdrawn.aborted);
  });

  onBothLines('tools: a custom screen is announced and stays in the terminal', async () => {
    const { client, pi } = linked;
    await run('/tools');
    await pi.waitFor('Tool Configuration');
    assert.equal((await until(() => client.state.dialog)).question, undefined);
    assert.deepEqual(mirrored.all, []);
    await pi.answer('Escape');
    await client.waitForState({ activity: 'idle', dialog: undefined });
  });

  onBothLines('handoff: a loader, an editor, then a new session in which what was typed is a draft', async () => {
    const { client, pi, sandbox } = linked;
    pi.submit('Plan it');
    await pi.waitFor('Reply 1.');
    const long = 'line\n'.repeat(20) + 'end';
    pi.paste(long);
    await pi.waitFor('[paste');
    const { sessionId } = client.state;
    const held = sandbox.model.hold({ text: 'Context\nTask' });
    await run('/handoff build it');
    await pi.waitFor('Generating handoff prompt');
    held.release();
    const dialog = await mirrored.next();
    assert.deepEqual(dialog.question, { kind: 'editor', title: 'Edit handoff prompt', value: 'Context\nTask' });
    dialog.answer('Context\nEdited task');
    await client.waitForNotice('Handoff ready');
    await pi.waitForEditor('Context\nEdited task');
    await until(() => client.state.sessionId !== sessionId);
    await eventually(() => assert.deepEqual(draftTexts(sandbox, client.state.sessionId), [long]));
  });
});
