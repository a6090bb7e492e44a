import { readFileSync, readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { errorCode } from '../protocol/errors';
import { InstanceRecord } from '../protocol/record';
import { jsonFileNames, readJson, writeJson } from './json-file';
import { paletteDir, tildePath } from './paths';

export function instancesDir(): string {
  return paletteDir('instances');
}

function recordFile(id: string): string {
  return path.join(instancesDir(), `${id}.json`);
}

/** Containers can share a host name, but not a process id namespace. */
export function machineId(): string {
  try {
    return `${process.platform} ${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return `${process.platform} ${hostname()}`;
  }
}

/** Whose a record is, given whether a process with its id runs here. */
export function standingOf(recordMachine: string, machine: string, running: boolean): 'local' | 'foreign' | 'dead' {
  if (recordMachine === machine) return running ? 'local' : 'dead';
  // A Mac takes its host name from the network it joins, also while pi runs. The handshake settles any doubt.
  const bothMacs = [recordMachine, machine].every((id) => id.startsWith('darwin '));
  return bothMacs && running ? 'local' : 'foreign';
}

/** The letter that Linux gives a process: T for stopped, Z for dead but not collected. Undefined on other systems. */
export function linuxStateOf(pid: number): string | undefined {
  try {
    return /^State:\s*(\w)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A dead process takes signals until its parent collects it, which tmux or a container's init may never do.
    return linuxStateOf(pid) !== 'Z';
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

export function publishRecord(record: InstanceRecord): void {
  writeJson(recordFile(record.id), record, { durable: false });
}

export function withdrawRecord(id: string): void {
  try {
    rmSync(recordFile(id));
  } catch {
    // Another reader was first, or the folder is read-only; either way nobody connects to it.
  }
}

export interface Instances {
  local: InstanceRecord[];
  /** Published from another host or container through a shared home folder; unreachable from here. */
  foreign: InstanceRecord[];
}

/** Reads every record, and clears those whose pi on this machine was killed. */
export function readInstances(): Instances {
  const machine = machineId();
  const instances: Instances = { local: [], foreign: [] };
  for (const name of jsonFileNames(instancesDir())) {
    const record = readRecord(name);
    if (!record) continue;
    const standing = standingOf(record.machine, machine, isRunning(record.pid));
    if (standing === 'dead') withdrawRecord(name);
    else instances[standing].push(record);
  }
  return instances;
}

function readRecord(name: string): InstanceRecord | undefined {
  try {
    return readJson(recordFile(name), InstanceRecord);
  } catch {
    return undefined;
  }
}

export function otherPis(): InstanceRecord[] {
  return readInstances().local.filter((record) => record.pid !== process.pid);
}

export function describePi({ pid, cwd, sessionName }: Pick<InstanceRecord, 'pid' | 'cwd' | 'sessionName'>): string {
  return `pid ${pid} in ${tildePath(cwd)}${sessionName ? ` ("${sessionName}")` : ''}`;
}
