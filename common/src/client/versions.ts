import type { InstanceRecord } from '../protocol/record';
import { PRODUCT_VERSION, PROTOCOL_VERSION } from '../protocol/version';

/** Says which side to update, when the two cannot talk. */
export function versionProblem({ protocol, version, pid }: InstanceRecord): string | undefined {
  if (protocol === PROTOCOL_VERSION) return undefined;
  const sides = `The bridge in pi (pid ${pid}) is version ${version}, and this client is ${PRODUCT_VERSION}.`;
  return `${sides} ${protocol < PROTOCOL_VERSION ? 'Update the bridge and restart pi.' : 'Update this client.'}`;
}
