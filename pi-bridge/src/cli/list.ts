import { setTimeout as delay } from 'node:timers/promises';
import { Link } from '../../../common/src/client/link';
import { getState } from '../../../common/src/protocol/methods';
import type { InstanceRecord } from '../../../common/src/protocol/record';
import type { PiState } from '../../../common/src/protocol/state';
import type { FoundPi } from './choose-pi';
import { type Report, table } from './output';

/** A pi that hangs must not hold up the list. */
const STATE_TIMEOUT_MS = 3000;

function stateOf(record: InstanceRecord): Promise<PiState | undefined> {
  const asked = Link.connect(record).then(({ channel }) => channel.request(getState, {}));
  return Promise.race([asked.catch(() => undefined), delay(STATE_TIMEOUT_MS, undefined)]);
}

export async function listPis(records: FoundPi[]): Promise<Report> {
  const sorted = [...records].sort((a, b) => a.cwd.localeCompare(b.cwd) || a.pid - b.pid);
  const pis = await Promise.all(
    sorted.map(async (record) => {
      const { pid, cwd, sessionId, sessionName, injectSocket, isSuspended } = record;
      const state = isSuspended ? undefined : await stateOf(record);
      const activity = state?.activity ?? (isSuspended ? 'suspended' : 'unreachable');
      return { pid, cwd, sessionId, sessionName, ...state, activity, injectSocket: injectSocket?.path };
    }),
  );
  return {
    json: pis,
    text: table(pis.map(({ pid, cwd, sessionName, activity, model }) => [pid, cwd, sessionName, activity, model])),
    notes: [pis.length === 0 && 'No pi with the Pi Palette bridge is running.'],
  };
}
