import { connect } from 'node:net';
import { errorCode } from '../protocol/errors';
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

/** Resolves when the pi in the record answers. On a bare socket, since Node's HTTP client is slow to load. */
export function ping(record: InstanceRecord): Promise<void> {
  return new Promise((resolve, reject) => {
    const problem = versionProblem(record);
    if (problem) throw new Error(problem);
    let response = '';
    const socket = connect(record.port, '127.0.0.1');
    socket.write(`GET / HTTP/1.0\r\nAuthorization: Bearer ${record.token}\r\n\r\n`);
    socket.on('error', (error) => reject(unreachable(record, error)));
    socket.on('close', () => reject(notThatPi(record)));
    socket.on('data', (chunk) => {
      response += chunk.toString();
      if (response.includes(`\r\n${PROOF_HEADER}: ${record.proof}\r\n`)) resolve();
      if (response.includes('\r\n\r\n') || response.length > MAX_RESPONSE_LENGTH) socket.destroy();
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
