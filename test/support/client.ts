import fs from 'node:fs';
import path from 'node:path';
import { Link } from '../../common/src/client/link';
import type { Answer, Notice, Question } from '../../common/src/protocol/interaction';
import { askUser, attachEditor, notifyUser, showTask, stateChanged } from '../../common/src/protocol/methods';
import type { InstanceRecord } from '../../common/src/protocol/record';
import type { PiState } from '../../common/src/protocol/state';
import type { Pi } from './pi';
import type { Sandbox } from './sandbox';
import { matches, type Pattern, until } from './until';

type Reply = Answer | ((question: Question, withdrawn: AbortSignal) => Answer | Promise<Answer>);

export function records(sandbox: Sandbox): InstanceRecord[] {
  const dir = sandbox.path('~/.pi/palette/instances');
  const names = fs.existsSync(dir) ? fs.readdirSync(dir).filter((name) => name.endsWith('.json')) : [];
  return names.map((name) => JSON.parse(fs.readFileSync(path.join(dir, name), 'utf8')));
}

export function recordOf(sandbox: Sandbox, pi: Pi): Promise<InstanceRecord> {
  return until(
    () => records(sandbox).find(({ pid }) => pid === pi.pid),
    () => `the bridge's record. pi's screen:\n${pi.screen()}`,
  );
}

/** The texts in one session's draft box, newest first; without an id, in all boxes. */
export function draftTexts(sandbox: Sandbox, sessionId?: string): string[] {
  const dir = sandbox.path('~/.pi/command-palette/drafts');
  const names = fs.existsSync(dir) ? fs.readdirSync(dir).filter((name) => name.endsWith('.json')) : [];
  return names
    .filter((name) => sessionId === undefined || name === `${encodeURIComponent(sessionId)}.json`)
    .flatMap((name) => JSON.parse(fs.readFileSync(path.join(dir, name), 'utf8')).drafts.map((d: any) => d.text));
}

/** An editor window as the bridge sees one: the product's own client, with scripted answers. */
export class Client {
  state!: PiState;
  readonly questions: Question[] = [];
  readonly notices: Notice[] = [];
  readonly tasks: { title: string; done: AbortSignal; cancel(): void }[] = [];
  /** Answers the questions for which no answer is queued. */
  otherwise: Reply | undefined;
  private readonly replies: Reply[] = [];
  private views = 0;

  private constructor(readonly link: Link) {}

  static async connect(sandbox: Sandbox, pi: Pi): Promise<Client> {
    const client = new Client(await Link.connect(await recordOf(sandbox, pi)));
    const { channel } = client.link;
    sandbox.onDispose(() => channel.close());
    channel.onNotification(stateChanged, (state) => (client.state = state));
    channel.onNotification(notifyUser, (notice) => client.notices.push(notice));
    channel.onRequest(askUser, (question, withdrawn) => {
      client.questions.push(question);
      const reply = client.replies.length > 0 ? client.replies.shift() : client.otherwise;
      if (reply === undefined) throw new Error(`Unexpected question: ${JSON.stringify(question)}`);
      return typeof reply === 'function' ? reply(question, withdrawn) : reply;
    });
    channel.onRequest(
      showTask,
      ({ title }, done) =>
        new Promise<boolean>((resolve) => {
          client.tasks.push({ title, done, cancel: () => resolve(true) });
          if (done.aborted) resolve(false);
          done.addEventListener('abort', () => resolve(false));
        }),
    );
    client.state = await channel.request(attachEditor, {});
    return client;
  }

  /** Queues the answers to the next questions. Any other question fails its action. */
  answer(...replies: Reply[]): this {
    this.replies.push(...replies);
    return this;
  }

  run(action: string, args?: unknown) {
    return this.link.run({ action, args });
  }

  /** Opens a page and leaves it open, so that rows can be acted on later. */
  async open(page: string, query = '', params?: Record<string, string>) {
    const view = `test-${++this.views}`;
    const search = (text = query) => this.link.search({ view, page, params, query: text, complete: true });
    const result = await search();
    const act = async (label: Pattern, action?: string) => {
      const row = result.rows.find((r) => r.label === label) ?? result.rows.find((r) => matches(r.label, label));
      if (!row) throw new Error(`No row ${label} among ${JSON.stringify(result.rows.map((r) => r.label))}`);
      return this.link.act({ view, row: row.id, action: action ?? row.actions.find((a) => a.role === 'primary')!.id });
    };
    return {
      ...result,
      labels: result.rows.map((r) => r.label),
      view,
      search,
      act,
      close: () => this.link.close(view),
    };
  }

  async page(page: string, query = '', params?: Record<string, string>) {
    const opened = await this.open(page, query, params);
    opened.close();
    return opened;
  }

  /** Runs a row's action, by default its primary one. */
  async pick(page: string, label: Pattern, action?: string) {
    const opened = await this.open(page);
    return opened.act(label, action).finally(opened.close);
  }

  waitForState(wanted: Partial<PiState>) {
    return until(
      () => Object.entries(wanted).every(([key, value]) => this.state[key as keyof PiState] === value),
      () => `the state ${JSON.stringify(wanted)}; it is ${JSON.stringify(this.state)}`,
    );
  }

  waitForNotice(pattern: Pattern) {
    return until(
      () => this.notices.find(({ message }) => matches(message, pattern)),
      () => `a notice with ${pattern} among ${JSON.stringify(this.notices)}`,
    );
  }
}
