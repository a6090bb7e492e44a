import { readFile } from 'node:fs/promises';
import { outputOf } from './run-program';

const MAX_DEPTH = 32;

type ParentOf = (pid: number) => Promise<number | undefined>;

/** Lines of a process id and its parent's. */
export function parseProcessTable(table: string): Map<number, number> {
  return new Map(
    Array.from(table.matchAll(/^\s*(\d+)\s+(\d+)\s*$/gm), ([, pid, parent]) => [Number(pid), Number(parent)]),
  );
}

async function parentLookup(): Promise<ParentOf> {
  if (process.platform === 'linux') {
    return async (pid) => Number(/^PPid:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1]);
  }
  const windowsTable = "Get-CimInstance Win32_Process | % { '{0} {1}' -f $_.ProcessId, $_.ParentProcessId }";
  const table = await (process.platform === 'win32'
    ? outputOf('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', windowsTable])
    : outputOf('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']));
  const parents = parseProcessTable(table);
  return (pid) => Promise.resolve(parents.get(pid));
}

/** The process and those above it, as far as they can be read. A terminal's shell is among its pi's ancestors. */
export async function ancestorsOf(pid: number): Promise<number[]> {
  const chain: number[] = [];
  try {
    const parentOf = await parentLookup();
    for (let next: number | undefined = pid; next && chain.length < MAX_DEPTH; next = await parentOf(next))
      chain.push(next);
  } catch {
    // The chain ends at a process that has exited or belongs to someone else.
  }
  return chain;
}
