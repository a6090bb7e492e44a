import { statSync } from 'node:fs';
import type { InstanceRecord } from '../protocol/record';

/** The device and inode at a path; undefined when nothing is there. */
export function fileIdentity(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${String(dev)}:${String(ino)}`;
  } catch {
    return undefined;
  }
}

/** The pi that serves the socket now at that path, however the path is spelled. */
export function socketOwner(records: InstanceRecord[], file: string): InstanceRecord | undefined {
  const identity = fileIdentity(file);
  return identity === undefined ? undefined : records.find(({ injectSocket }) => injectSocket?.file === identity);
}
