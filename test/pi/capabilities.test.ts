import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { BRIDGE, eventually, forEachLine, onBothLines, sharedPi, until } from '../support';
import { piOf } from '../support/lines';
import { NODE } from '../support/paths';
import {
  allBut,
  ask,
  choose,
  GLOBAL,
  offered,
  offeredIn,
  removeConfigs,
  storedOverrides,
  systemPrompt,
  toolsIn,
  waitForFooter,
  WORKSHOP,
  writeConfig,
} from './capabilities-fixtures';

forEachLine('tools and skills', (line) => {
  const linked = sharedPi(line, WORKSHOP);
  const command = (text: string) => linked.client.run('send', { text });
  const labels = async (query = '') => (await linked.client.page('capabilities', query)).labels;
  const resume = (name: string) => linked.client.pick('sessions', name);
  afterEach(() => removeConfigs(linked.sandbox));

  /** A saved session with one entry of ours for each of `states`, each on a branch of its own. */
  const sessionWith = (name: string, ...states: unknown[]) => {
    const { path } = linked.sandbox.writeSession({ name, messages: ['Hello', 'Hi'] });
    const base = { type: 'custom', customType: 'supi-capabilities', parentId: '00000002', timestamp: new Date() };
    for (const [i, data] of states.entries())
      fs.appendFileSync(path, `${JSON.stringify({ ...base, id: `c000000${i}`, data })}\n`);
  };

  it('lists active extension tools by package and model-visible skills, with their cost', async () => {
    const { rows } = await linked.client.page('capabilities');
    const inGroup = (group: string) => rows.filter((row) => row.group === group).map(({ label }) => label);
    assert.deepEqual(inGroup('ops'), ['All of ops: 2 of 2 on', 'deploy: on', 'rollback: on']);
    assert.deepEqual(inGroup('neighbour'), ['find_docs: on']);
    assert.deepEqual(inGroup('Skills').sort(), ['release: on', 'review: on']);
    assert.equal(rows.length, 10);
    assert.deepEqual(await labels('rollb'), ['rollback: on']);
    assert.deepEqual(await labels('neighbour'), ['find_docs: on']);

    const tokens = (id: string) => Number(/~(\d+) tokens/.exec(rows.find((row) => row.id === id)!.description!)![1]);
    const before = await ask(linked, 'Same');
    await linked.client.run('newSession');
    await choose(linked.client, 'rollback', 'review');
    const saved = (before.raw.length - (await ask(linked, 'Same')).raw.length) / 4;
    const estimate = tokens('tool/rollback') + tokens('skill/review');
    assert.ok(Math.abs(estimate - saved) < saved / 10, `${estimate} tokens estimated, ${saved} saved`);
  });

  it('changes no request and writes nothing to the session until something is chosen', async () => {
    const { sandbox, client } = linked;
    writeConfig(sandbox, GLOBAL, { profiles: { lean: { excludedTools: ['deploy'] } } });
    await choose(client, 'Reset All');
    await ask(linked);
    assert.deepEqual(storedOverrides(linked), []);
    await waitForFooter(linked, '');
    sandbox.model.reset();
    await Promise.all([sandbox.runPi(['-p', 'Same']), sandbox.runPi(['-e', BRIDGE, '-p', 'Same'])]);
    assert.equal(sandbox.model.requests.length, 2);
    assert.equal(sandbox.model.requests[0].raw, sandbox.model.requests[1].raw);
  });

  onBothLines('hides tools and skills from the model, counts them, and resets each kind', async () => {
    const { client } = linked;
    assert.deepEqual(await offered(linked), allBut());
    await choose(client, 'deploy', 'release');
    await waitForFooter(linked, '◈2');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
    await choose(client, 'Reset Tools');
    assert.deepEqual(await offered(linked), allBut('skill:release'));
    await choose(client, 'All of ops', 'Reset Skills');
    assert.deepEqual(await offered(linked), allBut('deploy', 'rollback'));
    await choose(client, 'release', 'review');
    assert.doesNotMatch(systemPrompt(await ask(linked)), /available_skills/);
    await choose(client, 'Reset All');
    assert.deepEqual(await offered(linked), allBut());
    await waitForFooter(linked, '');
  });

  it('does not run a hidden tool, even when its owner turns it back on', async () => {
    await choose(linked.client, 'deploy');
    for (const text of ['try it', 'insist']) {
      linked.sandbox.model.next({ toolCalls: ['deploy', 'rollback'].map((name) => ({ name, arguments: {} })) });
      const { raw } = await ask(linked, text);
      assert.match(raw, /RAN rollback/);
      assert.doesNotMatch(raw, /RAN deploy/);
    }
    await command('/on deploy');
    assert.deepEqual(await offered(linked), allBut('deploy'));
  });

  it('leaves /skill:name and $name working for a hidden skill', async () => {
    const { pi, sandbox } = linked;
    await choose(linked.client, 'release');
    assert.match((await ask(linked, '/skill:release first')).userTexts.at(-1)!, /Steps of release[^]*first/);
    pi.submit('$release second');
    const request = await sandbox.model.waitForRequest(/Steps of release[^]*second/);
    assert.deepEqual(offeredIn(request), allBut('skill:release'));
  });

  it('waits for idle, to show the list and to change anything', async () => {
    const { client, sandbox } = linked;
    const early = await client.open('capabilities');
    const held = sandbox.model.hold({ toolCalls: [{ name: 'deploy', arguments: {} }] });
    await command('Ship it');
    await held.started();
    const late = async () => (await client.link.search({ view: 'v', page: 'capabilities' })).rows.map((r) => r.label);
    assert.deepEqual(await late(), ['Waiting for pi to finish…']);
    assert.equal((await early.act('deploy')).delivery, 'queued');
    held.release();
    await sandbox.model.waitForRequest(({ raw }) => raw.includes('RAN deploy'));
    await until(async () => (await late()).includes('rollback: on'), 'the list');
    await waitForFooter(linked, '◈1');
    assert.deepEqual(await offered(linked), allBut('deploy'));
  });

  onBothLines('keeps overrides through reload and resume, and leaves them out of a new session', async () => {
    const { client } = linked;
    await ask(linked, 'Keeps its overrides');
    await choose(client, 'deploy', 'release');
    await command('/again');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
    const { eligibleToolNames, ...entry } = storedOverrides(linked).at(-1);
    assert.deepEqual(eligibleToolNames.sort(), ['deploy', 'find_docs', 'rollback']);
    assert.deepEqual(entry, {
      version: 1,
      initiallyInactiveToolNames: ['slow_scan'],
      toolDenylist: ['deploy'],
      toolEnabledNames: [],
      hiddenSkillNames: ['release'],
    });
    await client.run('newSession');
    assert.deepEqual(await offered(linked), allBut());
    await waitForFooter(linked, '');
    await resume('Keeps its overrides');
    await waitForFooter(linked, '◈2');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
    assert.ok((await labels()).includes('deploy: off'));

    const { sessionId } = client.state;
    await command(`/clone-session ${sessionId}`);
    await until(() => client.state.sessionId !== sessionId, 'the clone');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
  });

  onBothLines('does not bring back an override that was reset just before leaving', async () => {
    const { client } = linked;
    await choose(client, 'deploy');
    await ask(linked, 'Was reset');
    await choose(client, 'Reset All');
    await client.run('newSession');
    await resume('Was reset');
    assert.deepEqual(await offered(linked), allBut());
  });

  for (const point of [0, 1]) {
    it(`gives the latest overrides to a fork from message ${point + 1}`, async () => {
      const { client } = linked;
      await choose(client, 'rollback');
      await ask(linked);
      await ask(linked);
      await choose(client, 'Reset Tools', 'deploy', 'review');
      const { sessionId } = client.state;
      await command(`/fork-at ${point}`);
      await until(() => client.state.sessionId !== sessionId, 'the fork');
      assert.deepEqual(await offered(linked), allBut('deploy', 'skill:review'));
      assert.deepEqual(storedOverrides(linked).at(-1).toolDenylist, ['deploy']);
    });
  }

  onBothLines('keeps explicit choices through tree navigation, and leaves other tools alone', async () => {
    const { client } = linked;
    await command('/off write');
    await command('/on slow_scan');
    await choose(client, 'rollback');
    await ask(linked);
    await choose(client, 'rollback', 'deploy');
    await ask(linked);
    await command('/back-to 0');
    const request = await ask(linked);
    assert.deepEqual(offeredIn(request).sort(), [...allBut('deploy'), 'slow_scan'].sort());
    assert.ok(toolsIn(request).includes('edit') && !toolsIn(request).includes('write'));
    await waitForFooter(linked, '◈2');
    await choose(client, 'Reset Tools');
    await command('/back-to 0');
    assert.deepEqual((await offered(linked)).sort(), [...allBut(), 'slow_scan'].sort());
  });

  it('keeps exclusions for absent items, and applies them when the item appears', async () => {
    const { client, sandbox } = linked;
    sessionWith('Absent', { version: 1, toolDenylist: ['newcomer', 'bash'], hiddenSkillNames: ['triage'] });
    await resume('Absent');
    await choose(client, 'deploy');
    assert.deepEqual(await labels('newcomer'), ['newcomer: off']);
    sandbox.write('~/.pi/agent/skills/triage/SKILL.md', '---\nname: triage\ndescription: Sorts\n---\n');
    await command('/again');
    await command('/late newcomer');
    await command('/late another');
    await command('/on slow_scan');
    const request = await ask(linked);
    assert.deepEqual(offeredIn(request).sort(), [...allBut('deploy'), 'another', 'slow_scan'].sort());
    assert.ok(toolsIn(request).includes('bash'));
    assert.deepEqual([await labels('another'), await labels('slow_scan')], [['another: on'], []]);
    await choose(client, 'newcomer', 'triage');
    const now = await offered(linked);
    assert.ok(now.includes('newcomer') && now.includes('skill:triage'));
    fs.rmSync(sandbox.path('~/.pi/agent/skills/triage'), { recursive: true });
  });

  it('lets a package row choose only the tools that it has now', async () => {
    await command('/late second');
    await choose(linked.client, 'All of neighbour');
    await command('/late third');
    assert.deepEqual((await offered(linked)).sort(), [...allBut('find_docs'), 'third'].sort());
  });

  it('takes the last valid entry of any branch, and drops only a malformed profile copy', async () => {
    const profileSnapshot = { id: 'lean', source: 'elsewhere', excludedTools: [], hiddenSkills: [] };
    sessionWith(
      'From the original',
      { version: 1, toolDenylist: ['rollback'] },
      { version: 1, toolDenylist: ['deploy'], profileSnapshot },
      { version: 2, toolDenylist: ['find_docs'] },
      null,
    );
    await resume('From the original');
    assert.deepEqual(await offered(linked), allBut('deploy'));
    await waitForFooter(linked, '◈1');
  });

  it('gives a subagent neither the overrides nor the default profile', async () => {
    const { client, sandbox } = linked;
    writeConfig(sandbox, GLOBAL, { profiles: { lean: { excludedTools: ['rollback'] } }, defaultProfile: 'lean' });
    await choose(client, 'deploy', 'release');
    await command('/child Help me');
    assert.deepEqual(offeredIn(await sandbox.model.waitForRequest('Help me')), allBut());
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
  });

  it('leaves alone the tools of a program that embeds pi', async () => {
    const { sandbox } = linked;
    writeConfig(sandbox, GLOBAL, {
      profiles: { lean: { excludedTools: ['deploy', 'theirs'] } },
      defaultProfile: 'lean',
    });
    const program = sandbox.write(
      '~/embedder.mjs',
      `import * as sdk from ${JSON.stringify(piOf(line).cli.replace(/dist\/.*$/, 'dist/index.js'))};
      const options = { cwd: process.cwd(), agentDir: sdk.getAgentDir(), additionalExtensionPaths: [process.argv[2]] };
      const resourceLoader = new sdk.DefaultResourceLoader(options);
      await resourceLoader.reload();
      const customTools = [{ name: 'theirs', label: 'x', description: 'x', parameters: { type: 'object' }, execute() {} }];
      const { session } = await sdk.createAgentSession({ resourceLoader, customTools });
      await session.bindExtensions({});
      await session.prompt('Embedded');
      process.exit();`,
    );
    await promisify(execFile)(NODE, [program, BRIDGE], { cwd: sandbox.project, env: sandbox.env });
    const request = await sandbox.model.waitForRequest('Embedded');
    assert.deepEqual(offeredIn(request).sort(), [...allBut('deploy'), 'theirs'].sort());
  });

  onBothLines('hides a skill from a prompt that another extension has rewritten', async () => {
    const { sandbox } = linked;
    const rewriter = sandbox.write(
      '~/rewriter.js',
      `export default (pi) => pi.on('before_agent_start', (event) => ({ systemPrompt: event.systemPrompt + ' Be kind.' }));`,
    );
    writeConfig(sandbox, GLOBAL, { profiles: { lean: { hiddenSkills: ['review'] } }, defaultProfile: 'lean' });
    await sandbox.runPi(['-e', rewriter, '-e', BRIDGE, '-p', 'Rewritten']);
    const request = await sandbox.model.waitForRequest('Rewritten');
    assert.match(systemPrompt(request), /Be kind\./);
    assert.deepEqual(offeredIn(request), allBut('skill:review'));
  });

  it('keeps out when another package owns /supi-capabilities', async () => {
    const { client, sandbox, pi } = linked;
    const original = sandbox.write(
      '~/.pi/agent/extensions/original.js',
      `export default (pi) => pi.registerCommand('supi-capabilities', { handler: async (_, ctx) => ctx.ui.notify('Theirs') });`,
    );
    writeConfig(sandbox, GLOBAL, { profiles: { lean: { excludedTools: ['deploy'] } }, defaultProfile: 'lean' });
    await client.run('newSession');
    fs.rmSync(original);
    await assert.rejects(client.run('capabilities'), /supi-extras manages tools and skills/);
    await command('/supi-capabilities');
    await pi.waitFor('Theirs');
    await command('Unchanged');
    assert.deepEqual(offeredIn(await sandbox.model.waitForRequest('Unchanged')), allBut());
    await eventually(() => assert.deepEqual(storedOverrides(linked), []));
  });
});
