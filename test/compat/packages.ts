import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { Client } from '../support/client';
import { until } from '../support/until';
import { check, converse } from './shared-pi';

/** A command for each package that has one. The other two are known by a tool and by the editor's border. */
const COMMANDS = {
  'pi-processes': '/ps',
  'pi-permission-system': '/permission-system',
  'rpiv-todo': '/todos',
  'pi-aliases': '/clear',
  'pi-mcp-adapter': '/mcp-auth',
  'pi-prompt-template-model': '/prompt-tool',
  'pi-subagents': '/subagents-doctor',
  'plan-mode': '/plan',
};

/** Every row for the command. pi numbers a name that two extensions have, as /name:1 and /name:2. */
async function rowsFor(client: Client, command: string) {
  const { rows } = await client.page('commands');
  return rows.filter(({ label }) => label.replace(/:\d+$/, '') === command);
}

export function checkPackages(): void {
  check('every package is loaded', async (t) => {
    for (const [name, command] of Object.entries(COMMANDS)) {
      const rows = await rowsFor(t.client, command);
      assert.ok(
        rows.some(({ description }) => description?.includes(name)),
        `No ${command} from ${name}: ${JSON.stringify(rows)}`,
      );
    }
    const { tools } = (await converse(t, 'Hello')).body;
    assert.ok(tools.some((tool: any) => tool.function.name === 'ask_user_question'));
    await t.pi.waitFor(/─ INSERT/);
  });

  check('a permission question is "waiting", and Stop ends it', async ({ sandbox, client, pi }) => {
    sandbox.model.next({ toolCalls: [{ name: 'bash', arguments: { command: 'touch allowed' } }] });
    await client.run('send', { text: 'Make a file' });
    await client.waitForState({ activity: 'waiting' });
    await pi.waitFor(/Permission Required/i);
    await client.run('abort');
    await client.waitForState({ activity: 'idle', dialog: undefined });
    await until(() => !/Permission Required/i.test(pi.screen()), 'the question to close');
    assert.equal(fs.existsSync(sandbox.path('allowed')), false);
  });

  check("a package's /exit and /clear stay its own", async ({ client }) => {
    for (const command of ['/exit', '/clear']) {
      const rows = await rowsFor(client, command);
      assert.deepEqual(
        rows.map(({ label }) => label),
        [command],
      );
      assert.match(rows[0].description!, /pi-aliases/);
    }
    const { sessionId } = client.state;
    // Our own /clear would answer with a message.
    assert.deepEqual(await client.run('run', { command: '/clear' }), {});
    await until(() => client.state.sessionId !== sessionId, 'the new session');
  });

  check("a package's command", async ({ client }) => {
    await client.run('run', { command: '/prompt-tool on' });
    await client.waitForNotice('run-prompt tool enabled.');
  });
}
