import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { listSessions, searchSessions } from '../pi-bridge/src/history';
import { paletteDir } from '../pi-bridge/src/storage/paths';
import { generateSessions, RARE_WORD } from './session-data';

export interface BenchRow {
  work: string;
  baseline: string;
  oursMs: number;
  baselineMs: number;
  /** How many times faster than the baseline ours should be. */
  target: number;
}

export interface SessionBenchOptions {
  seed: number;
  sessions?: number;
  megabytes?: number;
  rounds?: number;
}

const ROOT = path.join(__dirname, '..');
const CWD = path.resolve('/project');

const importFromPi = (file: string) =>
  import(pathToFileURL(path.join(ROOT, 'node_modules/@earendil-works/pi-coding-agent/dist', file)).href);

async function timed<T>(work: (onRows: () => void) => Promise<T>): Promise<{ ms: number; firstMs: number; value: T }> {
  const start = performance.now();
  let firstMs: number | undefined;
  const value = await work(() => (firstMs ??= performance.now() - start));
  return { ms: performance.now() - start, firstMs: firstMs ?? NaN, value };
}

/** A new process has the disk cache, but no compiled code. */
function timeInNewProcess(bundle: string, folder: string): number {
  const script = `const { listSessions } = require(process.argv[1]);
    const [signal, start] = [new AbortController().signal, performance.now()];
    listSessions([process.argv[2]], { signal }).then(() => console.log(String(performance.now() - start)));`;
  return Number(execFileSync(process.execPath, ['-e', script, bundle, folder], { encoding: 'utf8' }));
}

async function measureRound(folder: string, growing: string, bundle: string) {
  const { SessionManager } = await importFromPi('core/session-manager.js');
  const { filterAndSortSessions } = await importFromPi('modes/interactive/components/session-selector-search.js');
  const { signal } = new AbortController();
  const list = (onProgress: () => void) => listSessions([folder], { signal, onProgress });

  fs.rmSync(path.join(paletteDir(), 'cache'), { recursive: true, force: true });
  const cold = await timed(list);
  const message = { role: 'user', content: 'One more thing', timestamp: Date.now() };
  fs.appendFileSync(growing, `${JSON.stringify({ type: 'message', message })}\n`);
  // A file changed this very instant is not cached, which would spare us the write.
  await setTimeout(50);
  const grown = await timed(list);
  const restarted = timeInNewProcess(bundle, folder);
  const search = await timed(async (onRows) => searchSessions(await list(onRows), RARE_WORD, { signal }));

  const piList = await timed<{ path: string }[]>((onRows) => SessionManager.list(CWD, folder, onRows));
  const piFilter = await timed<{ path: string }[]>(async () =>
    filterAndSortSessions(piList.value, RARE_WORD, 'recent'),
  );
  const paths = (rows: { path: string }[]) => rows.map((row) => row.path);
  assert.deepEqual(paths(grown.value), paths(piList.value));
  assert.deepEqual(paths(search.value.map((match) => match.session)), paths(piFilter.value));
  return {
    cold: cold.ms,
    first: cold.firstMs,
    grown: grown.ms,
    restarted,
    search: search.ms,
    piList: piList.ms,
    piFirst: piList.firstMs,
    piSearch: piList.ms + piFilter.ms,
  };
}

/** Medians of the session list and search beside pi's own, on generated sessions under a throwaway HOME. */
export async function benchSessionList(options: SessionBenchOptions): Promise<BenchRow[]> {
  const { seed, sessions = 1000, megabytes = 300, rounds = 5 } = options;
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'pi-palette-bench-'));
  const realEnv = { HOME: os.homedir(), USERPROFILE: os.homedir() };
  Object.assign(process.env, { HOME: home, USERPROFILE: home });
  try {
    const [folder, bundle] = [path.join(home, 'sessions'), path.join(home, 'history.cjs')];
    const files = generateSessions(folder, { seed, sessions, bytes: megabytes * 1e6, cwd: CWD });
    const entryPoints = [path.join(ROOT, 'pi-bridge/src/history/index.ts')];
    buildSync({ entryPoints, outfile: bundle, bundle: true, platform: 'node' });
    const results: Awaited<ReturnType<typeof measureRound>>[] = [];
    while (results.length < rounds) results.push(await measureRound(folder, files[results.length], bundle));

    type Figure = keyof (typeof results)[number];
    const median = (figure: Figure) => results.map((result) => result[figure]).sort((a, b) => a - b)[rounds >> 1];
    const row = (work: string, ours: Figure, baseline: string, theirs: Figure, target: number): BenchRow => ({
      work,
      baseline,
      oursMs: median(ours),
      baselineMs: median(theirs),
      target,
    });
    const list = "pi's SessionManager.list";
    return [
      row(`Session list, ${sessions} sessions and ${megabytes} MB, never seen before`, 'cold', list, 'piList', 10),
      row('Session list after one session grew', 'grown', list, 'piList', 100),
      row('Session list in a new process', 'restarted', list, 'piList', 30),
      row('First rows of a list never seen before', 'first', "pi's first progress report", 'piFirst', 1),
      row('Cached list plus search of all conversation text', 'search', "pi's list plus its filter", 'piSearch', 5),
    ];
  } finally {
    Object.assign(process.env, realEnv);
    fs.rmSync(home, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const number = { type: 'string' } as const;
  const { values } = parseArgs({ options: { seed: number, sessions: number, megabytes: number, rounds: number } });
  const given = Object.entries(values).map(([name, value]) => {
    if (!/^\d+$/.test(value)) throw new Error(`--${name} must be a whole number, not "${value}".`);
    return [name, Number(value)];
  });
  for (const row of await benchSessionList({ seed: 1, ...Object.fromEntries(given) })) {
    const [ours, theirs, ratio] = [row.oursMs, row.baselineMs, row.baselineMs / row.oursMs].map((n) => n.toFixed(1));
    console.log(`${row.work}: ${ours} ms; ${row.baseline}: ${theirs} ms; ${ratio}x (target ${row.target}x)`);
  }
}

if (require.main === module) {
  main().catch((error: unknown) => {
    console.error(error);
    process.exitCode = 1;
  });
}
