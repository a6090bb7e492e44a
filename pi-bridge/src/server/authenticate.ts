import { createHash, timingSafeEqual } from 'node:crypto';
import type { Handshake } from './handshake';

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** The HTTP status with which to refuse an upgrade, or undefined to allow it. Only browsers send an Origin. */
export function refusal(headers: Handshake['headers'], token: string): 401 | 403 | undefined {
  if (headers.origin !== undefined || headers['sec-websocket-origin'] !== undefined) return 403;
  return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${token}`)) ? undefined : 401;
}
