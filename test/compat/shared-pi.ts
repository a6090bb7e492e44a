import assert from 'node:assert/strict';
import { Client, records } from '../support/client';
import { fixture } from '../support/dialogs';
import { cliPath, runProgram } from '../support/inject';
import type { Linked } from '../support/linked';
import { BRIDGE, NODE } from '../support/paths';
import type { Pi } from '../support/pi';
import { Sandbox } from '../support/sandbox';
import { until } from '../support/until';
import { target } from './target';
import { piPath, prepareForWine, runUnderWine, windowsNode } from './wine';

const PERMISSIONS = '~/.pi/agent/extensions/pi-permission-system/config.json';

async function start(): Promise<{ sandbox: Sandbox; pi: Pi }> {
  const { version, command, wine, others } = target;
  const sandbox = await Sandbox.create({
    program: { version, command: command ?? windowsNode(wine!.cli) },
    // On its first run, 1.9.1 plays an introduction in place of the editor.
    settings: { radiusIntroShown: true, packages: others?.packages },
  });
  if (wine) prepareForWine(sandbox);
  if (others) sandbox.write(PERMISSIONS, JSON.stringify({ permission: { '*': 'allow', bash: { '*': 'ask' } } }));
  const args = [BRIDGE, fixture('dialogs'), ...(others?.extensions ?? [])].flatMap((file) => ['-e', piPath(file)]);
  const pi = await sandbox.startPi({ args, bridge: false, wait: false });
  const failure = () => `the bridge's record. pi's screen:\n${pi.screen({ scrollback: true })}`;
  await until(() => records(sandbox).length > 0 || !pi.alive(), failure, 100_000);
  assert.ok(pi.alive(), `pi exited before ${failure()}`);
  // Under Wine, pi goes by a Windows process id.
  return { sandbox, pi: wine ? Object.create(pi, { pid: { value: records(sandbox)[0].pid } }) : pi };
}

let started: ReturnType<typeof start> | undefined;

/** Clears what the last check left, also when it failed halfway. */
async function reset({ sandbox, client }: Linked): Promise<void> {
  const { sessionId } = client.state;
  await client.run('saveDraft').catch((error) => assert.match(error.message, /Nothing to save/));
  await client.run('newSession', { whenBusy: 'stop' });
  await until(() => client.state.sessionId !== sessionId, 'the new session');
  sandbox.model.reset();
}

/**
 * A test on the target's one pi, with a new client, a new session and an empty editor. The set-up is part of the
 * test, because a hook that fails would keep the later checks from running.
 */
export function check(title: string, body: (linked: Linked) => Promise<unknown>): void {
  it(title, async function () {
    this.timeout(started ? 60_000 : 160_000);
    const { sandbox, pi } = await (started ??= start());
    const linked = { sandbox, pi, client: await Client.connect(sandbox, pi) };
    try {
      await reset(linked);
      await body(linked);
    } catch (error) {
      if (!target.wine) console.log(pi.screen());
      throw error;
    } finally {
      linked.client.link.channel.close();
    }
  });
}

/** What pi-inject prints. It runs on the same system as pi. */
export async function inject(sandbox: Sandbox, ...args: string[]): Promise<string> {
  const run = target.wine ? runUnderWine(sandbox, cliPath(), args) : runProgram(sandbox, [NODE, cliPath(), ...args]);
  const { code, stdout, stderr } = await run;
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Sends a message, and gives the model's request once the run has ended. */
export async function converse({ sandbox, client }: Linked, text: string) {
  await client.run('send', { text });
  const request = await sandbox.model.waitForRequest((sent) => sent.userTexts.includes(text));
  await client.waitForState({ activity: 'idle' });
  return request;
}
