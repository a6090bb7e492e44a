import { existsSync } from 'node:fs';
import { messageOf } from '../protocol/errors';
import { getState } from '../protocol/methods';
import type { InstanceRecord } from '../protocol/record';
import { oneLine } from '../protocol/text';
import { PRODUCT_VERSION } from '../protocol/version';
import { machineId, readInstances } from '../storage/instances';
import { tildePath } from '../storage/paths';
import { bridgesIn, INSTALL_PI } from './installation';
import { Link } from './link';
import { outputOf } from './run-program';
import { suspendedAmong, suspendedProblem } from './suspended';

export interface Finding {
  ok: boolean;
  text: string;
}

export interface Examiner {
  /** Runs pi's command line and returns what it printed. */
  runPi(args: string[]): Promise<string>;
  /** How the user of this surface installs the bridge, as the start of a sentence. */
  howToInstall: string;
  /** The kind of remote that this client runs in, if it knows of one. */
  remote?: string;
}

export function findingLine({ ok, text }: Finding): string {
  return `${ok ? '✓' : '✗'} ${oneLine(text, 600)}`;
}

const bad = (text: string): Finding => ({ ok: false, text });

async function examine(record: InstanceRecord): Promise<Finding[]> {
  const pi = `pi (pid ${record.pid}, in ${tildePath(record.cwd)})`;
  if ((await suspendedAmong([record.pid])).length > 0) return [bad(suspendedProblem(record))];
  try {
    const { channel } = await Link.connect(record);
    await channel.request(getState, {}).finally(() => channel.close());
  } catch (error) {
    return [bad(`${pi} cannot be used. ${messageOf(error)}`)];
  }
  const linked = [
    { ok: true, text: `${pi} is reachable, with bridge ${record.version}.` },
    ...(record.lost ?? []).map((lost) => bad(`Lost on pi ${record.piVersion ?? ''} (pid ${record.pid}): ${lost}.`)),
  ];
  const order = record.version.localeCompare(PRODUCT_VERSION, 'en', { numeric: true });
  if (order === 0) return linked;
  const remedy = order < 0 ? 'Update the bridge and restart that pi.' : 'Update this client.';
  return [...linked, bad(`This client is version ${PRODUCT_VERSION}, so some commands may be missing. ${remedy}`)];
}

/** The pis with a terminal in the output of `ps`, by the title that pi gives its process. */
export function terminalPisIn(table: string): number[] {
  return Array.from(table.matchAll(/^\s*(\d+)\s+[^\s?]+\s+pi\s*$/gm), ([, pid]) => Number(pid));
}

/** Where there is no `ps`, none. */
function piProcesses(): Promise<number[]> {
  return outputOf('ps', ['-x', '-o', 'pid=', '-o', 'tty=', '-o', 'comm=']).then(terminalPisIn, () => []);
}

async function examineInstall(examiner: Examiner): Promise<Finding[]> {
  try {
    const version = /\d+\.\d+\.\d+/.exec(await examiner.runPi(['--version']))?.[0];
    const installed = bridgesIn(await examiner.runPi(['list'])).length > 0;
    return [
      { ok: true, text: `pi ${version ?? '(unknown version)'} is installed.` },
      installed
        ? { ok: true, text: 'The bridge is among its packages.' }
        : bad(`The bridge is not among pi's packages. ${examiner.howToInstall} to make every pi load it.`),
    ];
  } catch (error) {
    const problem = messageOf(error);
    return [
      bad(problem.includes(INSTALL_PI) ? problem : `pi cannot be run here: ${problem}. Install it: ${INSTALL_PI}`),
    ];
  }
}

/** Says what links there are and, where one is missing, why and what to do. */
export async function diagnose(examiner: Examiner): Promise<Finding[]> {
  const { local, foreign } = readInstances();
  const [examined, processes, install] = await Promise.all([
    Promise.all(local.map(examine)),
    piProcesses(),
    examineInstall(examiner),
  ]);
  const findings = examined.flat();
  const unlinked = processes.filter((pid) => !local.some((record) => record.pid === pid));
  if (unlinked.length > 0) {
    const remedy = 'Once the bridge is installed, type /reload there.';
    findings.push(bad(`pi (pid ${unlinked.join(', ')}) runs without the bridge, or with another HOME. ${remedy}`));
  }
  for (const { cwd, machine } of foreign) {
    findings.push(
      bad(
        `A pi in ${cwd} runs on another host or container (${machine}; this is ${machineId()}). Run pi and this client in the same one.`,
      ),
    );
  }
  if (local.length === 0) {
    findings.unshift(
      bad('No pi with the bridge is running. Start pi in a terminal; print and RPC mode do not listen.'),
    );
    const remote =
      examiner.remote ?? (['/.dockerenv', '/run/.containerenv'].some(existsSync) ? 'a container' : undefined);
    if (remote)
      findings.push(bad(`This client runs in ${remote}. A pi outside it cannot be reached; start pi inside.`));
  }
  return [...findings, ...install];
}
