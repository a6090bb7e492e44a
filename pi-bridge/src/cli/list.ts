import { setTimeout as delay } from 'node:timers/promises';
import { Link } from '../client/link';
import { getState } from '../protocol/methods';
import type { InstanceRecord } from '../protocol/record';
import type { PiState } from '../protocol/state';
import { type Report, table } from './output';

/** A suspended pi must not hold up the list. */
const PATIENCE_MS = 3000;

function stateOf(record: InstanceRecord): Promise<PiState | undefined> {
  const asked = Link.connect(record).then(({ channel }) => channel.request(getState, {}));
  return Promise.race([asked.catch(() => undefined), delay(PATIENCE_MS, undefined)]);
}

export async function listPis(records: InstanceRecord[]): Promise<Report> {
  const sorted = [...records].sort((a, b) => a.cwd.localeCompare(b.cwd) || a.pid - b.pid);
  const pis = await Promise.all(
    sorted.map(async (record) => {
      const { pid, cwd, sessionId, sessionName, injectSocket } = record;
      const state = await stateOf(record);
      const activity = state?.activity ?? 'unreachable';
      return { pid, cwd, sessionId, sessionName, ...state, activity, injectSocket: injectSocket?.path };
    }),
  );
  return {
    json: pis,
    text: table(pis.map(({ pid, cwd, sessionName, activity, model }) => [pid, cwd, sessionName, activity, model])),
    notes: [pis.length === 0 && 'No pi with the Pi Palette bridge is running.'],
  };
}
