import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BRIDGE, Client, eventually, forEachLine, onBothLines, type Pi, Sandbox, until } from '../support';

const FILE = '~/.pi/agent/startup-commands.json';

const EXTENSION = `import { appendFileSync } from 'node:fs';
export default (pi) => {
  const log = (line) => appendFileSync(process.env.HOME + '/log', line + '\\n');
  pi.on('session_start', async ({ reason }) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    log(reason);
  });
  pi.registerCommand('note', { handler: async (args) => log(args) });
  pi.registerCommand('never', { handler: () => (log('never'), new Promise(() => {})) });
  pi.registerCommand('broken', { handler: async () => { throw new Error('it broke'); } });
  pi.registerCommand('again', { handler: async (_args, ctx) => { log('again'); setTimeout(() => ctx.reload(), 50); } });
};`;

/** Stands in for the pi-startup-commands package: it needs `ctx.mode`, and runs each command through pi. */
const OTHER_RUNNER = `import { readFileSync } from 'node:fs';
export default (pi) => pi.on('resources_discover', (_event, ctx) => {
  if (ctx.mode !== 'tui') return;
  const { commands } = JSON.parse(readFileSync(process.env.HOME + '/.pi/agent/startup-commands.json', 'utf8'));
  for (const command of commands) pi.sendUserMessage(command, { expandPromptTemplates: true });
});`;

forEachLine('startup commands', (line) => {
  let sandbox: Sandbox, pi: Pi, client: Client;
  const list = (...commands: unknown[]) => sandbox.write(FILE, JSON.stringify({ commands }));
  const log = () => sandbox.read('~/log').split('\n').filter(Boolean);

  /** A command sent now runs after any that the start has dispatched, so the log is complete when it shows. */
  async function expectLog(...lines: string[]) {
    await until(
      () => log().length >= lines.length,
      () => `${lines} in the log: ${log()}`,
    );
    await client.run('send', { text: '/note end' });
    await eventually(() => assert.deepEqual(log(), [...lines, 'end']), 'the log', 3000);
    sandbox.write('~/log', '');
  }

  before(async () => {
    const files = {
      '~/log': '',
      '~/.pi/agent/extensions/notes.ts': EXTENSION,
      '~/.pi/agent/prompts/secret-template.md': 'Hello',
      '~/.pi/agent/skills/secret/SKILL.md': '---\nname: secret\ndescription: A skill\n---\nHello',
    };
    sandbox = await Sandbox.create({ line, files });
    sandbox.write(FILE, `\ufeff{\r\n"commands": ["/never", " /note one  two ", "/broken", "/note 三"]\r\n}\r\n`);
    pi = await sandbox.startPi();
    client = await Client.connect(sandbox, pi);
  });
  after(() => sandbox.dispose());

  onBothLines('run in order after every session_start, without waiting for each other', async () => {
    await expectLog('startup', 'never', 'one  two', '三');
    await pi.waitFor('Startup command 3 failed: it broke');
  });

  it('do not run for a new, resumed or forked session, nor in print or RPC mode', async () => {
    list('/note ran');
    sandbox.writeSession({ name: 'Earlier', messages: ['Why?', 'Because.'] });
    await client.run('newSession');
    await client.pick('sessions', 'Earlier');
    await client.pick('fork', 'Why?');
    await client.run('saveDraft');
    await expectLog('new', 'resume', 'fork');
    await Promise.all([sandbox.runPi(['-e', BRIDGE, '-p', 'Hello']), sandbox.runPi(['-e', BRIDGE, '--mode', 'rpc'])]);
    await expectLog('startup', 'startup');
    sandbox.model.reset();
  });

  it('run again on /reload, and do not loop when one of them reloads', async () => {
    list('/note ran', '/again');
    for (const reload of [() => pi.submit('/reload'), () => client.run('reload')]) {
      await reload();
      await expectLog('reload', 'ran', 'again', 'reload', 'ran');
    }
  });

  const rejected: [unknown, string][] = [
    ['/secret-typo', 'is not a command of any loaded extension'],
    ['/compact secret', "is one of pi's builtins"],
    ['/skill:secret', 'is a skill'],
    ['/secret-template', 'is a prompt template'],
    ['a secret prompt', 'is not a /command'],
    ['/note secret\n', 'has more than one line'],
    [{ secret: 1 }, 'is not a string'],
  ];
  it('are all rejected for one bad item, with its position and without its content', async () => {
    pi.resize(200, 40);
    for (const [item, problem] of line === 'new' ? rejected : rejected.slice(0, 2)) {
      list('/note ran', item);
      pi.submit('/reload');
      const screen = await pi.waitFor(`No startup command was run. Item 2 in ${FILE} ${problem}`);
      assert.doesNotMatch(/No startup command.*/.exec(screen)![0], /secret/);
      await expectLog('reload');
    }
    sandbox.write(FILE, '{"commands": "/note secret"}');
    pi.submit('/reload');
    assert.doesNotMatch(await pi.waitFor(/"commands": it must be a list/), /note secret/);
    await expectLog('reload');
    assert.equal(sandbox.model.requests.length, 0);
  });

  it('are silent without a file, and create none', async () => {
    fs.rmSync(sandbox.path(FILE));
    pi.submit('/reload');
    await expectLog('reload');
    assert.doesNotMatch(pi.screen(), /startup/i);
    assert.equal(fs.existsSync(sandbox.path(FILE)), false);
  });

  onBothLines('run once beside the pi-startup-commands package', async () => {
    const manifest = { name: 'pi-startup-commands', type: 'module', pi: { extensions: ['./src/index.js'] } };
    sandbox.write('~/.pi/agent/extensions/clone/package.json', JSON.stringify(manifest));
    sandbox.write('~/.pi/agent/extensions/clone/src/index.js', OTHER_RUNNER);
    list('/note ran');
    pi.submit('/reload');
    await expectLog('reload', 'ran');
  });
});
