import { readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { errorCode } from '../protocol/errors';
import { InstanceRecord } from '../protocol/record';
import { jsonFileNames, readJson, writeJson } from './json-file';
import { paletteDir } from './paths';

export function instancesDir(): string {
  return paletteDir('instances');
}

function recordFile(id: string): string {
  return path.join(instancesDir(), `${id}.json`);
}

/** Containers can share a host name, but not a process id namespace. */
export function machineId(): string {
  try {
    return `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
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
    if (record.machine !== machine) instances.foreign.push(record);
    else if (isRunning(record.pid)) instances.local.push(record);
    else withdrawRecord(name);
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

/** The other pis on this machine, by the id of the session that each has open. */
export function sessionsOpenElsewhere(): Map<string, InstanceRecord> {
  const others = readInstances().local.filter((record) => record.pid !== process.pid);
  return new Map(others.map((record) => [record.sessionId, record]));
}
