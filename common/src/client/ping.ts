import { connect } from 'node:net';
import { errorCode } from '../protocol/errors';
import { getState } from '../protocol/methods';
import type { InstanceRecord } from '../protocol/record';
import { PROOF_HEADER } from '../protocol/version';
import { versionProblem } from './versions';

const MAX_RESPONSE_LENGTH = 4096;
const PROBE_MS = 3000;

export function unreachable({ pid }: InstanceRecord, error: Error): Error {
  const cause = error.message.endsWith('response: 503') ? 'it has too many clients' : error.message;
  return new Error(`Cannot reach pi (pid ${pid}): ${cause}`);
}

export function notThatPi({ port }: InstanceRecord): Error {
  return new Error(`The program on port ${port} is not the pi that advertised it.`);
}

function upgradeRequest({ token }: InstanceRecord): string {
  const key = Buffer.from('pi-palette ping.').toString('base64');
  const upgrade = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${key}`;
  return `GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${token}\r\n${upgrade}\r\n\r\n`;
}

/** One short text frame, whose mask of zeros changes nothing. */
function stateRequest(): Buffer {
  const json = JSON.stringify({ jsonrpc: '2.0', id: 1, method: getState.name, params: {} });
  return Buffer.concat([Buffer.of(0x81, 0x80 | json.length, 0, 0, 0, 0), Buffer.from(json)]);
}

/** Resolves when the pi in the record answers a real request. On a bare socket, since the libraries are slow to load. */
export function ping(record: InstanceRecord): Promise<void> {
  return new Promise((resolve, reject) => {
    const problem = versionProblem(record);
    if (problem) throw new Error(problem);
    let response = '';
    const socket = connect(record.port, '127.0.0.1');
    const isThatPi = (): boolean => response.includes(`\r\n${PROOF_HEADER}: ${record.proof}\r\n`);
    socket.write(upgradeRequest(record));
    socket.on('error', (error) => reject(unreachable(record, error)));
    socket.on('close', () => {
      const [, refusal = 'it hung up'] = /"error":.*"message":"([^"]*)/.exec(response) ?? [];
      if (response.startsWith('HTTP/1.1 503')) reject(unreachable(record, new Error('response: 503')));
      else reject(isThatPi() ? unreachable(record, new Error(refusal)) : notThatPi(record));
    });
    socket.on('data', (chunk) => {
      const wasProved = isThatPi();
      response += chunk.toString();
      if (isThatPi() && !wasProved) socket.write(stateRequest());
      if (isThatPi() && response.includes('"id":1,"result":')) resolve();
      const isOver = isThatPi() ? /"(result|error)":.*\}\}$/.test(response) : response.includes('\r\n\r\n');
      if (isOver || response.length > MAX_RESPONSE_LENGTH) socket.destroy();
    });
  });
}

/** False for the record of a killed pi whose process id has since gone to another program. Nothing is sent. */
export function isListening({ port }: InstanceRecord): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ port, host: '127.0.0.1', timeout: PROBE_MS }, () => socket.destroy());
    socket.on('timeout', () => socket.destroy());
    socket.on('error', (error) => resolve(errorCode(error) !== 'ECONNREFUSED'));
    socket.on('close', () => resolve(true));
  });
}
