import { setTimeout as pause } from 'node:timers/promises';
import { Client, recordOf, type Sandbox } from '../../test/support';
import { addSessions, queryFor } from '../data/project';
import { timeCli, timeNode } from '../tools/cli';
import { interleave } from '../tools/measure';
import { TimedOverlay } from '../tools/overlay';
import { ProbedPi } from '../tools/probed-pi';
import { type Comparison, within, withinTimes } from '../tools/table';
import { keystrokes, PAUSE_MS } from '../tools/typing';

export async function terminal(sandbox: Sandbox, seed: number): Promise<Comparison[]> {
  addSessions(sandbox, seed, 10_000, 100);
  const [pi, bare] = [await ProbedPi.start(sandbox), await ProbedPi.start(sandbox, { bridge: false })];
  const client = await Client.connect(sandbox, pi.terminal);
  const overlay = await TimedOverlay.of(pi, client, 'sessions');
  const typeInEditor = async (word: string): Promise<number[]> => {
    const samples: number[] = [];
    for (const [index, key] of [...word].entries()) {
      await pause(PAUSE_MS);
      samples.push(await bare.timeKey(key, word.slice(0, index + 1)));
    }
    bare.terminal.keys('C-u');
    return samples;
  };
  const times = await interleave(5, {
    ours: async (round) => overlay!.timeTyping(await keystrokes(client, 'sessions', queryFor(seed, round))),
    baseline: (round) => typeInEditor(queryFor(seed, round)),
  });
  const work = 'A keystroke in the terminal, over 10,000 rows';
  return [{ work, ...times, against: "One in pi's editor", target: within(16, 'within 16 ms') }];
}

export async function ping(sandbox: Sandbox): Promise<Comparison[]> {
  await recordOf(sandbox, await sandbox.startPi());
  const times = await interleave(31, {
    ours: () => timeCli(sandbox, ['--ping']),
    baseline: () => timeNode(sandbox, ['-e', '0']),
  });
  return [{ work: '`pi-inject --ping`', ...times, against: '`node -e 0`', target: withinTimes(2) }];
}
