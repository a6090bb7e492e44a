// STRESS_ACTIONS=5000 STRESS_SEED=7 npm test -- test/pi/stress.test.ts
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, draftTexts, forEachLine, type Linked, onBothLines, startLinked, until } from '../support';
import { seededChoices } from '../support/random';

const ACTIONS = Number(process.env.STRESS_ACTIONS ?? 200);
const SEED = Number(process.env.STRESS_SEED ?? 1);
const ANSWER_WITHIN_MS = 45_000;

/** Notes what pi was given and what entered a conversation, and has a command that opens a dialog. */
const WITNESS = `
import { appendFileSync } from 'node:fs';
const note = (entry) => appendFileSync(process.env.HOME + '/witness', JSON.stringify(entry) + '\\n');
export default (pi) => {
  pi.on('input', ({ text, source }) => { if (source === 'interactive') note({ typed: text }); });
  pi.on('message_end', ({ message }) => { if (message.role === 'user') note({ stored: message.content[0].text }); });
  pi.registerCommand('ask', { handler: async (_args, ctx) => { await ctx.ui.select('Pick', ['a', 'b'], { timeout: 1000 }); } });
};`;

/** Refusals that follow from doing everything at once. Any other error is a fault. */
const EXPECTED = new RegExp(
  [
    'switched to another session',
    'between two sessions',
    'connection closed',
    'Nothing to (save|compact|clone)',
    'no drafts',
    'No row',
    'Wait for|is (working|compacting|busy|waiting)',
    'dialog is open',
    'no longer',
  ].join('|'),
  'i',
);

class Storm {
  readonly accepted: string[] = [];
  readonly typed: string[] = [];
  readonly faults: string[] = [];
  private left = ACTIONS;
  private tokens = 0;

  constructor(private readonly linked: Linked) {}

  async asClient(seed: number): Promise<void> {
    const { pick, below } = seededChoices(seed);
    const { sandbox, pi } = this.linked;
    const connect = async () => {
      const connected = await Client.connect(sandbox, pi);
      connected.otherwise = (question) => (question.kind === 'select' ? pick(question.choices).id : 'yes');
      return connected;
    };
    let client = await connect();
    const anyRow = async (page: string) => {
      const opened = await client.open(page);
      try {
        return await opened.act(pick(opened.labels.slice(0, 5)) ?? 'none');
      } finally {
        opened.close();
      }
    };
    const send = async () => {
      const text = `m${++this.tokens}.`;
      const { delivery } = await client.run('send', { text, deliverAs: pick(['steer', 'followUp', undefined]) });
      if (delivery) this.accepted.push(text);
    };
    const changes = [
      () => client.run('newSession'),
      () => anyRow('sessions'),
      () => anyRow('fork'),
      () => client.run('clone'),
      () => client.run('reload'),
      () => client.run('compact'),
    ];
    const actions = [
      ...[send, send, send, send, send, send],
      ...changes,
      () => client.run('abort'),
      () => client.run('saveDraft'),
      () => client.run('restoreDraft'),
      () => anyRow('models'),
      () => client.page('root', 'm'),
      () => client.run('attach', { attachments: [{ name: 'x', parts: [{ text: 'attached' }] }] }),
      () => client.run('send', { text: below(3) === 0 ? '/ask' : '/session' }),
      async () => {
        const dropped = pick([send, ...changes])();
        dropped.catch(() => undefined);
        await pause(below(20));
        client.link.channel.close();
        client = await connect();
        await dropped;
      },
    ];
    while (this.left-- > 0 && this.faults.length === 0) {
      await this.attempt(pick(actions));
      await pause(below(60));
    }
  }

  async asTypist(seed: number): Promise<void> {
    const { below } = seededChoices(seed);
    const { pi } = this.linked;
    while (this.left-- > 0 && this.faults.length === 0) {
      const token = `t${++this.tokens}.`;
      assert.ok(pi.alive(), pi.screen({ scrollback: true }).slice(-3000));
      pi.type(` ${token}`);
      // Keys go to a dialog while one is open. Only what reached the editor counts as typed.
      if (await until(() => pi.editorText().includes(token), '', 200).catch(() => false)) {
        this.typed.push(token);
        if (below(3) === 0) pi.keys('Enter');
      }
      await pause(below(100));
    }
  }

  /** Keeps some replies streaming for a while, so that pi is often busy. */
  async asModel(seed: number): Promise<void> {
    const { below } = seededChoices(seed);
    const { model } = this.linked.sandbox;
    while (this.left > 0 && this.faults.length === 0) {
      model.reset();
      const held = model.hold();
      await pause(below(300));
      held.release();
      await pause(below(200));
    }
  }

  private async attempt(action: () => Promise<unknown>): Promise<void> {
    const timeout = new AbortController();
    const late = pause(ANSWER_WITHIN_MS, undefined, timeout).then(() => Promise.reject(new Error('It got no answer')));
    await Promise.race([action(), late]).catch((error: Error) => {
      if (!EXPECTED.test(error.message)) this.faults.push(`${action}: ${error.message}`);
    });
    timeout.abort();
  }
}

forEachLine('everything at once', (line) => {
  onBothLines(`loses and repeats nothing in ${ACTIONS} random actions (seed ${SEED})`, async function () {
    this.timeout(90_000 + ACTIONS * 500);
    const linked = await startLinked(line, { files: { '~/w.ts': WITNESS, '~/witness': '' }, extensions: ['~/w.ts'] });
    const { sandbox, pi, client } = linked;
    const storm = new Storm(linked);
    await Promise.all([
      ...[1, 2, 3].map((n) => storm.asClient(SEED * 10 + n)),
      storm.asTypist(SEED),
      storm.asModel(SEED),
    ]);
    assert.ok(pi.alive(), pi.screen({ scrollback: true }));
    assert.deepEqual(storm.faults, [], `${storm.faults.join('\n')}\n${pi.screen()}`);

    // Work that was put off until pi is idle may still come, and takes the first try with it.
    await until(async () => {
      await client.run('abort');
      await client.run('saveDraft').catch(() => undefined);
      sandbox.model.reset();
      pi.submit('still taking prompts');
      return until(() => sandbox.model.userTexts().at(-1)?.includes('still taking prompts'), '', 3000);
    }, 'pi to take a typed prompt');
    await client.run('abort');
    await client.run('saveDraft').catch(() => undefined);

    const witnessed = sandbox
      .read('~/witness')
      .trim()
      .split('\n')
      .map((entry) => JSON.parse(entry));
    const kept = [...witnessed.flatMap(({ stored }) => stored ?? []), ...draftTexts(sandbox)].join('\n');
    const times = (key: string, text: string) => witnessed.filter((entry) => entry[key] === text).length;
    assert.ok(storm.accepted.length > ACTIONS / 20 && storm.typed.length > ACTIONS / 50);
    assert.deepEqual(
      [...storm.accepted, ...storm.typed].filter((token) => !kept.includes(token)),
      [],
      'lost',
    );
    // A fork hands a message back to the editor, from where the typist may submit it again.
    assert.deepEqual(
      storm.accepted.filter((text) => times('stored', text) > 1 + times('typed', text)),
      [],
      'repeated',
    );
    await sandbox.dispose();
  });
});
