import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { PageResult } from '../../common/src/protocol/pages';
import { Client, ROOT, type Sandbox } from '../../test/support';
import { addSessions } from '../data/project';
import { RARE_WORD } from '../data/sessions';
import { median, medianOf, timed } from '../tools/measure';
import { ProbedPi } from '../tools/probed-pi';
import { type Comparison, timesFaster, within } from '../tools/table';

const ROUNDS = 5;
/** Lets a pi finish starting, as it has before anyone can press a key. */
const BREATH_MS = 300;

const importFromPi = (file: string) =>
  import(pathToFileURL(path.join(ROOT, 'node_modules/@earendil-works/pi-coding-agent/dist', file)).href);

async function inNewPi<Result>(sandbox: Sandbox, work: (client: Client, pi: ProbedPi) => Promise<Result>) {
  const pi = await ProbedPi.start(sandbox);
  const client = await Client.connect(sandbox, pi.terminal);
  // A window's first request loads the bridge's side of the protocol.
  await client.page('thinking');
  await pause(BREATH_MS);
  return work(client, pi).finally(() => pi.terminal.stop());
}

const dropCache = (sandbox: Sandbox): void =>
  fs.rmSync(sandbox.path('~/.pi/palette/cache'), { recursive: true, force: true });

/** Opens the Sessions page as a window does: first whatever is there, then all of it. */
async function openPage({ link }: Client, query = '') {
  const request = { view: 'bench', page: 'sessions', query };
  const start = performance.now();
  const first = await link.search(request);
  const firstMs = performance.now() - start;
  const page: PageResult = first.loading ? await link.search({ ...request, complete: true }) : first;
  const ms = performance.now() - start;
  link.close(request.view);
  await pause(BREATH_MS);
  return { firstMs, ms, ids: page.rows.map(({ id }) => id), total: page.total };
}

async function piList(sandbox: Sandbox, folder: string) {
  const { SessionManager } = await importFromPi('core/session-manager.js');
  const { filterAndSortSessions } = await importFromPi('modes/interactive/components/session-selector-search.js');
  const start = performance.now();
  let firstMs: number | undefined;
  const onProgress = () => (firstMs ??= performance.now() - start);
  const sessions: { path: string }[] = await SessionManager.list(sandbox.project, folder, onProgress);
  const ms = performance.now() - start;
  let found: typeof sessions = [];
  const filterMs = await timed(() => (found = filterAndSortSessions(sessions, `"${RARE_WORD}"`, 'recent')));
  return { firstMs: firstMs!, ms, searchMs: ms + filterMs, ids: sessions.map((s) => s.path), found };
}

async function round(sandbox: Sandbox, growing: string) {
  dropCache(sandbox);
  const ours = await inNewPi(sandbox, async (client) => {
    const cold = await openPage(client);
    const message = { role: 'user', content: 'One more thing', timestamp: Date.now() };
    fs.appendFileSync(growing, `${JSON.stringify({ type: 'message', message })}\n`);
    // A file changed this very instant is not cached, which would spare us the write.
    await pause(50);
    return { cold, grown: await openPage(client), search: await openPage(client, RARE_WORD) };
  });
  const restarted = await inNewPi(sandbox, (client) => openPage(client));
  const theirs = await piList(sandbox, path.dirname(growing));

  for (const { ids, total } of [ours.grown, restarted]) {
    assert.deepEqual([ids, total], [theirs.ids.slice(0, ids.length), theirs.ids.length]);
  }
  for (const session of theirs.found) assert.ok(ours.search.ids.includes(session.path), `Not found: ${session.path}`);
  return { ...ours, restarted, theirs };
}

export async function sessionList(sandbox: Sandbox, seed: number): Promise<Comparison[]> {
  const files = addSessions(sandbox, seed, 1000, 300);
  const rounds: Awaited<ReturnType<typeof round>>[] = [];
  for (const file of files.slice(0, ROUNDS)) rounds.push(await round(sandbox, file));

  const of = (pick: (result: (typeof rounds)[number]) => number): number => median(rounds.map(pick));
  const list = { against: "pi's `SessionManager.list`", baseline: of((r) => r.theirs.ms) };
  return [
    {
      work: 'Session list, 1,000 sessions and 300 MB, never seen before',
      ours: of((r) => r.cold.ms),
      ...list,
      target: timesFaster(10),
    },
    { work: 'The same after one session grew', ours: of((r) => r.grown.ms), ...list, target: timesFaster(100) },
    { work: 'The same in a newly started pi', ours: of((r) => r.restarted.ms), ...list, target: timesFaster(30) },
    {
      work: 'First rows of a list never seen before',
      ours: of((r) => r.cold.firstMs),
      against: "pi's first progress report",
      baseline: of((r) => r.theirs.firstMs),
      target: within(0, 'no later'),
    },
    {
      work: 'Search of all conversation text',
      ours: of((r) => r.search.ms),
      against: "pi's list and filter",
      baseline: of((r) => r.theirs.searchMs),
      target: timesFaster(5),
    },
  ];
}

export async function eventLoop(sandbox: Sandbox, seed: number): Promise<Comparison[]> {
  addSessions(sandbox, seed, 10_000, 100);
  const longestHold = (work: (client: Client) => Promise<unknown>) =>
    inNewPi(sandbox, async (client, pi) => {
      await pi.ask('watchLoop');
      await work(client);
      return pi.ask('longestHoldMs');
    });
  const ours = await medianOf(3, () => {
    dropCache(sandbox);
    return longestHold(async (client) => {
      for (const query of ['', '', RARE_WORD]) await openPage(client, query);
    });
  });
  const work = "Longest hold of pi's event loop while 10,000 sessions are listed, listed again and searched";
  const baseline = await longestHold(() => pause(2000));
  return [{ work, ours, against: 'An idle pi', baseline, target: within(16, 'within 16 ms') }];
}
