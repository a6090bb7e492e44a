import assert from 'node:assert/strict';
import { BRIDGE, Client, forEachLine, onBothLines, sharedPi } from '../support';
import {
  allBut,
  ask,
  choose,
  GLOBAL,
  offered,
  offeredIn,
  PROJECT,
  readConfig,
  removeConfigs,
  storedOverrides,
  systemPrompt,
  waitForFooter,
  WORKSHOP,
  writeConfig,
} from './capabilities-fixtures';

const LEAN = { excludedTools: ['deploy'], hiddenSkills: ['release'] };
const OTHER = { excludedTools: ['rollback'] };

forEachLine('capability profiles', (line) => {
  const linked = sharedPi(line, WORKSHOP);
  const write = (file: string, section: unknown, others?: object) => writeConfig(linked.sandbox, file, section, others);
  const section = (file: string) => readConfig(linked.sandbox, file).sessionCapabilities;
  const apply = (profile: string) => linked.client.run('capabilities', { profile });
  const save = (...answers: (string | null)[]) => linked.client.answer(...answers).pick('profiles', 'Save as');
  const setDefault = (...answers: string[]) => linked.client.answer(...answers).pick('profiles', 'Choose the default');
  const lastQuestion = () => linked.client.questions.at(-1) as any;
  const inNewSession = async () => (await linked.client.run('newSession'), offered(linked));
  afterEach(() => removeConfigs(linked.sandbox));

  it('replaces both selections, and shows the name and Modified', async () => {
    const { client } = linked;
    write(GLOBAL, { profiles: { lean: LEAN, plain: {} } });
    await choose(client, 'rollback', 'review');
    await client.pick('profiles', 'lean');
    await waitForFooter(linked, '◈2 lean');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
    assert.deepEqual(storedOverrides(linked).at(-1).profileSnapshot, { id: 'lean', source: 'global', ...LEAN });
    await choose(client, 'review');
    await waitForFooter(linked, '◈3 lean Modified');
    await choose(client, 'review');
    await waitForFooter(linked, '◈2 lean');
    await client.run('send', { text: '/supi-capabilities plain' });
    await waitForFooter(linked, '◈0 plain');
    assert.deepEqual(await offered(linked), allBut());
    await assert.rejects(apply('nope'), /There is no profile "nope"/);
  });

  it('changes nothing in a request but what it excludes', async () => {
    write(GLOBAL, { profiles: { lean: LEAN } });
    const before = await ask(linked);
    await apply('lean');
    const after = await ask(linked);
    const excluded = /- deploy: .*\n| *<skill>\s*<name>release<[^]*?<\/skill>\n/g;
    assert.equal(systemPrompt(after), systemPrompt(before).replace(excluded, ''));
    const tools = before.body.tools.filter((tool: any) => tool.function.name !== 'deploy');
    assert.deepEqual({ ...after.body, messages: [] }, { ...before.body, messages: [], tools });
  });

  it("is chosen, saved and applied with keys in pi's terminal", async () => {
    const { pi } = linked;
    pi.submit('/supi-capabilities');
    await pi.waitFor('rollback: on');
    pi.type('rollback');
    await pi.waitFor(/→ .*rollback: on/);
    pi.keys('Enter');
    await pi.waitFor('rollback: off');
    pi.keys('Tab');
    await pi.waitFor(/→ .*Save as a new profile/);
    pi.keys('Enter');
    await pi.waitFor('Name the profile');
    pi.type('lean\r');
    await pi.waitFor('Where should lean be saved?');
    pi.keys('Down', 'Enter');
    await pi.waitFor(/→ .*lean +hides 1 tool/);
    pi.keys('C-r');
    await pi.waitFor('Replace the global profile lean?');
    pi.keys('Escape');
    await pi.waitFor(/→ .*lean +hides 1 tool/);
    pi.keys('Enter');
    await waitForFooter(linked, '◈1 lean');
    assert.deepEqual(await offered(linked), allBut('rollback'));
  });

  it("keeps the session's copy through edits, deletion and reload, and takes no default on resume or fork", async () => {
    const { client } = linked;
    await ask(linked, 'Had no profile');
    write(GLOBAL, { profiles: { lean: LEAN }, defaultProfile: 'lean' });
    assert.deepEqual(await inNewSession(), allBut('deploy', 'skill:release'));
    write(GLOBAL, { profiles: { other: OTHER }, defaultProfile: 'other' });
    await client.run('send', { text: '/again' });
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
    await waitForFooter(linked, '◈2 lean');
    await client.pick('sessions', 'Had no profile');
    assert.deepEqual(await offered(linked), allBut());
    await client.run('send', { text: '/fork-at 0' });
    assert.deepEqual(await offered(linked), allBut());
  });

  it('drops the profile on Reset All, without touching the file or taking the default again', async () => {
    const { client, sandbox } = linked;
    write(GLOBAL, { profiles: { lean: LEAN }, defaultProfile: 'lean' });
    const before = sandbox.read(GLOBAL);
    await client.run('newSession');
    await choose(client, 'Reset All');
    await client.run('send', { text: '/again' });
    assert.deepEqual(await offered(linked), allBut());
    await waitForFooter(linked, '');
    assert.equal(sandbox.read(GLOBAL), before);
  });

  it('saves under a valid name in the chosen scope, keeps other sections, and does not apply', async () => {
    const { client, sandbox } = linked;
    write(GLOBAL, undefined, { elsewhere: { keep: true } });
    await choose(client, 'deploy', 'release');
    assert.deepEqual(await save('lean', null), { cancelled: true });
    await save('Lean 2', 'lean', 'global');
    assert.match((client.questions.at(-2) as any).problem, /lowercase words/);
    assert.deepEqual(readConfig(sandbox, GLOBAL), {
      elsewhere: { keep: true },
      sessionCapabilities: { profiles: { lean: LEAN } },
    });
    await save('ours', 'project');
    assert.deepEqual(section(PROJECT), { profiles: { ours: LEAN } });
    await waitForFooter(linked, '◈2');
  });

  it('replaces and deletes only after a confirmation', async () => {
    const { client } = linked;
    write(GLOBAL, { profiles: { lean: OTHER, other: OTHER } });
    await choose(client, 'deploy', 'release');
    await save('lean', 'global', null);
    await client.answer(null).pick('profiles', 'other', 'replace');
    await client.answer(null).pick('profiles', 'other', 'delete');
    assert.deepEqual(section(GLOBAL).profiles, { lean: OTHER, other: OTHER });
    await save('lean', 'global', 'yes');
    await client.answer('yes').pick('profiles', 'other', 'replace');
    assert.deepEqual(section(GLOBAL).profiles, { lean: LEAN, other: LEAN });
    for (const id of ['lean', 'other']) await client.answer('yes').pick('profiles', id, 'delete');
    assert.deepEqual(readConfig(linked.sandbox, GLOBAL), {});
  });

  it('lets a project profile replace the global one whole, until it is deleted', async () => {
    write(GLOBAL, { profiles: { lean: LEAN } });
    write(PROJECT, { profiles: { lean: OTHER }, defaultProfile: 'lean' });
    assert.deepEqual(await inNewSession(), allBut('rollback'));
    await linked.client.answer('yes').pick('profiles', 'lean', 'delete');
    assert.match(lastQuestion().detail, /global profile of the same name will count/);
    assert.deepEqual(section(PROJECT), { defaultProfile: 'lean' });
    assert.deepEqual(await offered(linked), allBut('rollback'));
    await apply('lean');
    assert.deepEqual(await offered(linked), allBut('deploy', 'skill:release'));
  });

  it('lets a project inherit the default, choose its own or have none', async () => {
    write(GLOBAL, { profiles: { lean: LEAN } });
    write(PROJECT, { profiles: { other: OTHER } });
    await setDefault('global', 'lean');
    assert.deepEqual(
      lastQuestion().choices.map(({ id }: any) => id),
      ['lean', '(none)'],
    );
    assert.deepEqual(await offered(linked), allBut());
    assert.deepEqual(await inNewSession(), allBut('deploy', 'skill:release'));
    await setDefault('project', 'other');
    assert.deepEqual(await inNewSession(), allBut('rollback'));
    await setDefault('project', '(none)');
    assert.equal(section(PROJECT).defaultProfile, null);
    assert.deepEqual(await inNewSession(), allBut());
    await setDefault('project', '(inherit)');
    await setDefault('global', '(none)');
    assert.deepEqual(
      [section(PROJECT), section(GLOBAL)],
      [{ profiles: { other: OTHER } }, { profiles: { lean: LEAN } }],
    );
  });

  it('warns and starts normally when the default is missing or invalid', async () => {
    write(GLOBAL, { profiles: { lean: LEAN }, defaultProfile: 'lean' });
    for (const [project, warning] of [
      [{ defaultProfile: 'gone' }, /no\s+profile\s+"gone"/],
      [{ profiles: { lean: { colour: 'red' } } }, /"colour"\s+is\s+not\s+a\s+known\s+field/],
    ] as const) {
      write(PROJECT, project);
      assert.deepEqual(await inNewSession(), allBut());
      await linked.pi.waitFor(warning);
    }
    await assert.rejects(apply('lean'), /Profile "lean" in ~\/project\/.pi\/supi\/config.json is invalid/);
  });

  it('applies the default in print and RPC mode, but not to a continued session', async () => {
    const { sandbox } = linked;
    const seen = async (text: string) => offeredIn(await sandbox.model.waitForRequest(text));
    const earlier = sandbox.writeSession({ messages: ['Hello', 'Hi'] });
    write(GLOBAL, { profiles: { lean: LEAN }, defaultProfile: 'lean' });
    writeConfig(sandbox, `~/broken/${PROJECT}`, { defaultProfile: 'gone' });
    const rpc = sandbox.spawnPi(['-e', BRIDGE, '--mode', 'rpc']);
    rpc.stdout.resume();
    rpc.stdin.write(`${JSON.stringify({ type: 'prompt', message: 'Over RPC' })}\n`);
    assert.deepEqual(await seen('Over RPC'), allBut('deploy', 'skill:release'));
    rpc.kill();
    await sandbox.runPi(['-e', BRIDGE, '--session', earlier.path, '-p', 'Continued']);
    assert.deepEqual(await seen('Continued'), allBut());
    const { stderr, code } = await sandbox.runPi(['-e', BRIDGE, '-p', 'Printed'], { cwd: '~/broken' });
    assert.match(stderr, /No default profile was applied\. There is no profile "gone"/);
    assert.deepEqual([code, await seen('Printed')], [0, allBut()]);
  });

  onBothLines(
    line === 'new' ? "ignores an untrusted project's file" : 'trusts every project, as this pi does',
    async () => {
      const { sandbox } = linked;
      write(GLOBAL, { profiles: { lean: LEAN }, defaultProfile: 'lean' });
      write(PROJECT, { profiles: { lean: OTHER } });
      // With no one to ask, pi does not trust a project that has settings.
      sandbox.write('.pi/settings.json', '{}');
      await sandbox.runPi(['-e', BRIDGE, '-p', 'Trusted?']);
      const expected = line === 'new' ? allBut('deploy', 'skill:release') : allBut('rollback');
      assert.deepEqual(offeredIn(await sandbox.model.waitForRequest('Trusted?')), expected);
    },
  );

  it('loses nothing when two pis save at once', async () => {
    const { sandbox } = linked;
    const second = await sandbox.startPi({ line: line === 'new' ? 'old' : 'new' });
    const clients = { first: linked.client, second: await Client.connect(sandbox, second) };
    const saveMany = async ([name, client]: [string, Client]) => {
      for (const letter of 'abcdefgh') await client.answer(`${name}-${letter}`, 'global').pick('profiles', 'Save as');
    };
    await Promise.all(Object.entries(clients).map(saveMany));
    assert.equal(Object.keys(section(GLOBAL).profiles).length, 16);
    await second.stop();
  });
});
