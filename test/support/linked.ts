import fs from 'node:fs';
import { Client } from './client';
import type { Line } from './lines';
import type { Pi } from './pi';
import { Sandbox } from './sandbox';
import { until } from './until';

type SandboxOptions = Omit<NonNullable<Parameters<typeof Sandbox.create>[0]>, 'line'>;
type PiOptions = NonNullable<Parameters<Sandbox['startPi']>[0]>;

export interface Linked {
  sandbox: Sandbox;
  pi: Pi;
  client: Client;
}

/** A new sandbox with a pi and a client attached to it. */
export async function startLinked(line: Line, options: SandboxOptions & PiOptions = {}): Promise<Linked> {
  const sandbox = await Sandbox.create({ ...options, line });
  const pi = await sandbox.startPi(options);
  return { sandbox, pi, client: await Client.connect(sandbox, pi) };
}

/**
 * One pi for all the tests of a `describe`, since starting one is what takes the time. Each test gets a new
 * session, an empty editor and a new client. The returned object's fields are set once a test runs.
 */
export function sharedPi(line: Line, options: SandboxOptions & PiOptions = {}): Linked {
  const linked = {} as Linked;
  before(async () => Object.assign(linked, await startLinked(line, options)));
  beforeEach(async () => {
    const { sandbox, pi } = linked;
    // The last test's final keys must not land in this one.
    await pi.caughtUp();
    linked.client.link.channel.close();
    const client = (linked.client = await Client.connect(sandbox, pi));
    const { sessionId } = client.state;
    await client.run('newSession', { whenBusy: 'stop' });
    if (await client.run('saveDraft').catch(() => undefined)) await pi.waitForEditor('');
    await until(() => client.state.sessionId !== sessionId, 'the new session');
    fs.rmSync(sandbox.path('~/.pi/command-palette'), { recursive: true, force: true });
    sandbox.model.reset();
  });
  after(() => linked.sandbox.dispose());
  return linked;
}
