import os from 'node:os';
import { parseArgs } from 'node:util';
import { Sandbox } from '../test/support';
import { exitOnSignals } from '../test/support/cleanup';
import { piOf } from '../test/support/lines';
import { idle, start, streaming } from './targets/pi-overhead';
import { eventLoop, sessionList } from './targets/session-list';
import { ping, terminal } from './targets/terminal';
import { vscode } from './targets/vscode';
import { type Comparison, comparisonTable } from './tools/table';
import { SURFACES, widthTable } from './width/table';

const GROUPS: Record<string, (sandbox: Sandbox, seed: number) => Promise<Comparison[]>> = {
  sessions: sessionList,
  loop: eventLoop,
  vscode,
  terminal,
  start,
  streaming,
  idle,
  ping,
};

const USAGE = `Usage: npm run bench -- [--seed n] [${Object.keys(GROUPS).join('|')}]...
       npm run bench -- [--seed n] --width [${Object.keys(SURFACES).join('|')}]...`;

function readArguments(): { seed: number; width: boolean; parts: string[] } {
  const options = { seed: { type: 'string', default: '1' }, width: { type: 'boolean', default: false } } as const;
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (!/^\d{1,9}$/.test(values.seed)) throw new Error(`--seed takes up to nine digits, not "${values.seed}".`);
    const known = Object.keys(values.width ? SURFACES : GROUPS);
    const unknown = positionals.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`There is no "${unknown}" to measure.`);
    const parts = known.filter((name) => positionals.length === 0 || positionals.includes(name));
    return { seed: Number(values.seed), width: values.width, parts };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(1);
  }
}

async function targetTable(groups: string[], seed: number): Promise<string> {
  const comparisons: Comparison[] = [];
  for (const name of groups) {
    console.error(`Measuring ${name}`);
    const sandbox = await Sandbox.create();
    comparisons.push(...(await GROUPS[name](sandbox, seed).finally(() => sandbox.dispose())));
  }
  return comparisonTable(comparisons);
}

async function main(): Promise<void> {
  exitOnSignals();
  const { seed, width, parts } = readArguments();
  const load = os.loadavg()[0].toFixed(1);
  const table = await (width ? widthTable : targetTable)(parts, seed);
  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const software = `${os.type()}, Node ${process.versions.node}, pi ${piOf('new').version}`;
  console.log(`${table}\n\nSeed ${seed}. ${machine}, ${software}. Load before the run: ${load}.`);
}

main().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
