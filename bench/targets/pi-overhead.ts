import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, type Sandbox } from '../../test/support';
import { Furnisher } from '../data/project';
import { interleave, median } from '../tools/measure';
import { type PiOptions, ProbedPi } from '../tools/probed-pi';
import { type Comparison, within, withinPercent } from '../tools/table';

const against = 'pi without the bridge';
const ANSWER = { characters: 20_000, perPiece: 12, gapMs: 2 };
const IDLE_MS = 60_000;

export async function start(sandbox: Sandbox): Promise<Comparison[]> {
  const time = async (options: PiOptions): Promise<number> => {
    const pi = await ProbedPi.start(sandbox, options);
    await pi.terminal.stop();
    return pi.startMs;
  };
  const empty = { bridge: false, extensions: [sandbox.write('~/empty.ts', 'export default () => {};\n')] };
  const env = { NODE_COMPILE_CACHE: path.join(sandbox.root, 'v8') };
  /** A pi that has run before, but has never seen this extension: it has only its own compiled code. */
  const firstEver = (options: PiOptions): Promise<number> => {
    const TMPDIR = fs.mkdtempSync(path.join(sandbox.root, 'first-'));
    const NODE_COMPILE_CACHE = path.join(TMPDIR, 'v8');
    fs.cpSync(env.NODE_COMPILE_CACHE, NODE_COMPILE_CACHE, { recursive: true });
    fs.rmSync(sandbox.path('~/.pi/palette'), { recursive: true, force: true });
    return time({ ...options, env: { TMPDIR, NODE_COMPILE_CACHE } });
  };
  // Node saves its compiled code when pi exits in good order.
  for (const options of [{ bridge: false, env }, {}, empty]) await (await sandbox.startPi(options)).quit();

  const warm = await interleave(15, {
    ours: () => time({}),
    bare: () => time({ bridge: false }),
    empty: () => time(empty),
  });
  const first = await interleave(5, {
    ours: () => firstEver({}),
    bare: () => firstEver({ bridge: false }),
    empty: () => firstEver(empty),
  });
  const rows = (work: string, { ours, bare, empty }: typeof warm, percent: number): Comparison[] => [
    { work, ours, against, baseline: bare, target: withinPercent(percent) },
    { work, ours, against: 'pi with an empty extension', baseline: empty, target: withinPercent(percent) },
  ];
  return [...rows("pi's start, warm", warm, 5), ...rows("pi's start, first ever", first, 15)];
}

async function startWithWindows(sandbox: Sandbox, windows: number | 'no bridge'): Promise<ProbedPi> {
  if (windows === 'no bridge') return ProbedPi.start(sandbox, { bridge: false });
  const pi = await ProbedPi.start(sandbox);
  for (let count = 0; count < windows; count++) await Client.connect(sandbox, pi.terminal);
  return pi;
}

export async function streaming(sandbox: Sandbox, seed: number): Promise<Comparison[]> {
  const answer = new Furnisher(sandbox, seed).text(ANSWER.characters);
  async function* pieces(): AsyncIterable<string> {
    for (let at = 0; at < answer.length; at += ANSWER.perPiece) {
      yield await pause(ANSWER.gapMs, answer.slice(at, at + ANSWER.perPiece));
    }
    yield '\n\nFINISHED';
  }
  const cpuMs = async (windows: number | 'no bridge'): Promise<number> => {
    const pi = await startWithWindows(sandbox, windows);
    sandbox.model.next({ text: 'READY' }, { pieces: pieces() });
    await pi.shownAfter(() => pi.terminal.submit('Hello'), 'READY');
    await pause(300);
    const before = await pi.ask('cpuMs');
    pi.terminal.submit('Go on');
    await pi.shown('FINISHED');
    await pause(100);
    const used = (await pi.ask('cpuMs')) - before;
    await pi.terminal.stop();
    return used;
  };
  const cpu = await interleave(5, { ours: () => cpuMs(2), baseline: () => cpuMs('no bridge') });
  return [{ work: 'CPU for a streamed answer, with two windows attached', ...cpu, against, target: withinPercent(2) }];
}

export async function idle(sandbox: Sandbox): Promise<Comparison[]> {
  const pis: ProbedPi[] = [];
  for (let count = 0; count < 3; count++) {
    pis.push(await startWithWindows(sandbox, 1), await startWithWindows(sandbox, 'no bridge'));
  }
  await pause(2000);
  const results = await Promise.all(
    pis.map((pi) => pi.ask<Record<'timers' | 'megabytes', number>>('idle', IDLE_MS, 2 * IDLE_MS)),
  );
  const compare = (field: 'timers' | 'megabytes') => {
    const [ours, baseline] = [0, 1].map((side) =>
      median(results.filter((_, i) => i % 2 === side).map((r) => r[field])),
    );
    return { ours, baseline, against };
  };
  return [
    {
      work: 'Timers in an idle minute',
      ...compare('timers'),
      unit: 'fired',
      target: within(0, 'none added'),
    },
    { work: 'Resident memory after it', ...compare('megabytes'), unit: 'MB', target: within(10, 'within 10 MB') },
  ];
}
