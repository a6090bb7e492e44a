import assert from 'node:assert/strict';
import { callTool, optInsChanged, windowReported } from '../../common/src/protocol/editor-window';
import { askApproval } from '../../common/src/protocol/review';
import { Client, forEachLine, type ModelRequest, onBothLines, sharedPi, until } from '../support';
import { toolResults } from '../support/review';

const toolIn = ({ body }: ModelRequest) => body.tools.find((tool: any) => tool.function.name === 'vscode');

forEachLine('the editor opt-ins', (line) => {
  const linked = sharedPi(line, { files: { '~/.pi/agent/prompts/explain.md': 'Explain $@.' } });

  const turn = async (label: string, state: 'on' | 'off') => {
    const { labels } = await linked.client.page('settings');
    if (!labels.includes(`${label}: ${state}`)) await linked.client.pick('settings', label);
  };
  /** Resolves when the bridge has read the report. */
  const report = async (client: Client, file: string, { serves = true, focused = true } = {}) => {
    const context = {
      path: linked.sandbox.path(file),
      parts: [{ lines: [2, 3] as [number, number], text: '\ta\r\nb' }],
    };
    client.link.channel.notify(windowReported, { serves, focused, context });
    await client.page('settings');
  };
  const block = (file: string) =>
    `<attachment for="editor context" path="${file}" lines="2-3">\n\ta\r\nb\n</attachment>`;
  const ask = async (text: string, pi = linked.pi) => {
    const { model } = linked.sandbox;
    const [count, answer] = [model.requests.length, `Done ${model.requests.length}.`];
    model.next({ text: answer });
    pi.submit(text);
    await pi.waitFor(answer);
    await linked.client.waitForState({ activity: 'idle' });
    return model.requests[count];
  };
  const toolResult = async (count: number) =>
    (await until(() => linked.sandbox.model.requests[count], "the tool's result")).body.messages.at(-1).content;

  afterEach(async () => {
    for (const label of ['Editor context', 'vscode tool', 'Approve edits']) await turn(label, 'off');
  });

  it('leave a request byte-identical while off, with no window, with an unrelated one, and once off again', async () => {
    const { sandbox, client } = linked;
    const plain = await sandbox.startPi({ bridge: false });
    const { raw } = await ask('Hello', plain);
    await plain.stop();
    const assertUnchanged = async () => {
      assert.equal((await ask('Hello')).raw, raw);
      await client.run('newSession');
    };
    const told: object[] = [];
    client.link.channel.onNotification(optInsChanged, (optIns) => told.push(optIns));

    await report(client, 'a.ts');
    await assertUnchanged();
    assert.deepEqual(told, []);
    await report(client, 'a.ts', { serves: false });
    await turn('Editor context', 'on');
    await turn('vscode tool', 'on');
    assert.deepEqual(told.at(-1), { context: true, tool: true });
    await assertUnchanged();

    const window = await Client.connect(sandbox, linked.pi);
    await report(window, 'a.ts');
    await linked.pi.waitFor('Editor context: a.ts');
    window.link.channel.close();
    await until(() => !linked.pi.screen().includes('Editor context'), 'the footer to clear');
    await assertUnchanged();

    await report(client, 'a.ts');
    sandbox.write('~/.pi/palette/settings.json', '{}');
    await assertUnchanged();
  });

  onBothLines('show the context in the footer and send it with each prompt, but never from a secret file', async () => {
    const { pi, client } = linked;
    await turn('Editor context', 'on');
    await report(client, 'src/a.ts');
    await client.run('newSession');
    await pi.waitFor('Editor context: src/a.ts:2-3');
    assert.deepEqual((await ask('First')).userTexts, [`First\n${block('src/a.ts')}`]);
    await report(client, 'b.ts');
    await ask('/explain it');
    await report(client, '.env');
    await until(() => !pi.screen().includes('Editor context'), 'the footer to clear');
    const expected = [`First\n${block('src/a.ts')}`, `Explain it.\n${block('b.ts')}`, 'Third'];
    assert.deepEqual((await ask('Third')).userTexts, expected);
  });

  it('send what the footer showed at submit with a message that waited', async () => {
    const { pi, client, sandbox } = linked;
    await turn('Editor context', 'on');
    const held = sandbox.model.hold();
    await client.run('send', { text: 'Long job' });
    await held.started();
    await report(client, 'then.ts');
    pi.submit('Queued');
    await pi.waitFor('Steering: Queued');
    await report(client, 'now.ts');
    held.release();
    const { userTexts } = await sandbox.model.waitForRequest('Queued');
    assert.deepEqual(userTexts, ['Long job', `Queued\n${block('then.ts')}`]);
  });

  it('use the serving window that had focus last', async () => {
    const { pi, client, sandbox } = linked;
    await turn('Editor context', 'on');
    const [second, unrelated] = [await Client.connect(sandbox, pi), await Client.connect(sandbox, pi)];
    await report(client, 'first.ts');
    await report(second, 'second.ts');
    await report(second, 'second.ts', { focused: false });
    await report(client, 'first.ts', { focused: false });
    await report(unrelated, 'unrelated.ts', { serves: false });
    assert.deepEqual((await ask('Which?')).userTexts, [`Which?\n${block('second.ts')}`]);
    for (const { link } of [second, unrelated]) link.channel.close();
  });

  onBothLines('offer one small tool, also after /reload, and bound its results', async () => {
    const { pi, client, sandbox } = linked;
    await turn('vscode tool', 'on');
    await report(client, 'a.ts');
    pi.submit('/reload');
    await pi.waitFor('Reloaded');
    client.link.channel.onRequest(callTool, ({ op, cwd }) => [`${op} ${cwd}`, ...Array(999).fill('x'.repeat(500))]);
    sandbox.model.next({ toolCalls: [{ name: 'vscode', arguments: { op: 'state' } }] });
    await client.run('send', { text: 'Look' });
    const result = await toolResult(1);
    assert.ok(result.startsWith(`state ${client.state.cwd}\n`) && result.length < 8100);
    assert.match(result, /…\n\[980 more lines\]$/);
    const [first] = sandbox.model.requests;
    assert.deepEqual(first.userTexts, ['Look']);
    assert.ok(Buffer.byteLength(JSON.stringify(toolIn(first))) < 1500);
    assert.doesNotMatch(first.body.messages[0].content, /vscode|VS Code/);
  });

  it('ask before the tool edits or saves, while edits need approval', async () => {
    const { client, sandbox } = linked;
    await turn('vscode tool', 'on');
    await turn('Approve edits', 'on');
    await report(client, 'a.ts');
    client.link.channel.onRequest(callTool, ({ op }) => [`Did ${op}`]);
    client.link.channel.onRequest(askApproval, ({ after }) => ({
      accept: false as const,
      reason: JSON.parse(after).op,
    }));
    const calls = [
      { op: 'rename', to: 'b' },
      { op: 'format' },
      { op: 'save' },
      { op: 'actions', to: 'Fix' },
      { op: 'actions' },
    ];
    sandbox.model.next({ toolCalls: calls.map((call) => ({ name: 'vscode', arguments: call })) });
    await client.run('send', { text: 'Tidy' });
    await toolResult(1);
    assert.deepEqual(
      toolResults(sandbox).map((result) => result.replace(/.*Their reason:/, 'Rejected')),
      ['Rejected rename', 'Rejected format', 'Rejected save', 'Rejected actions', 'Did actions'],
    );
  });

  it('end a call when pi is stopped or the window goes, and withdraw the tool', async () => {
    const { pi, client, sandbox } = linked;
    await turn('vscode tool', 'on');
    const window = await Client.connect(sandbox, pi);
    const calls: AbortSignal[] = [];
    window.link.channel.onRequest(callTool, (_call, cancelled) => new Promise(() => calls.push(cancelled)));
    await report(window, 'a.ts');
    const call = async () => {
      const count = calls.length;
      sandbox.model.next({ toolCalls: [{ name: 'vscode', arguments: { op: 'state' } }] });
      await client.run('send', { text: 'Look' });
      return until(() => calls[count], 'the call');
    };
    const stuck = await call();
    await client.run('abort');
    await until(() => stuck.aborted, 'the call to be cancelled');
    sandbox.model.reset();
    await call();
    window.link.channel.close();
    assert.match(await toolResult(1), /connection closed/);
    await pi.waitFor('Reply 2.');
    assert.equal(toolIn(await ask('And now?')), undefined);
  });
});
