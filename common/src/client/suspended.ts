import type { InstanceRecord } from '../protocol/record';
import { describePi, linuxStateOf } from '../storage/instances';

/** Those of the processes that are suspended, as by Ctrl+Z. Such a pi takes connections, but answers none. */
export async function suspendedAmong(pids: number[]): Promise<number[]> {
  if (process.platform === 'linux') return pids.filter((pid) => linuxStateOf(pid) === 'T');
  if (process.platform === 'win32' || pids.length === 0) return [];
  const { outputOf } = await import('./run-program');
  const table = await outputOf('ps', ['-o', 'pid=', '-o', 'stat=', '-p', pids.join(',')]).catch(() => '');
  return Array.from(table.matchAll(/^\s*(\d+)\s+T/gm), ([, pid]) => Number(pid));
}

export function suspendedProblem(pi: Pick<InstanceRecord, 'pid' | 'cwd'>): string {
  return `The pi with ${describePi(pi)} is suspended. Type fg in its terminal.`;
}
