import { setTimeout as delay } from 'node:timers/promises';
import * as v from 'valibot';
import type { Channel } from '../../../common/src/protocol/channel';
import { listUnsaved } from '../../../common/src/protocol/editor-window';

const REPLY_TIMEOUT_MS = 5000;
/** JSON-RPC's answer from a client that leaves the method out, and so keeps no buffers that we need to mind. */
const Unserved = v.object({ code: v.literal(-32_601) });

/** The files with unsaved changes in one editor window. Undefined if it may have some but does not say. */
export async function unsavedIn(channel: Channel): Promise<string[] | undefined> {
  const silence = delay(REPLY_TIMEOUT_MS, undefined, { ref: false });
  try {
    return v.parse(v.array(v.string()), await Promise.race([channel.request(listUnsaved, {}), silence]));
  } catch (error) {
    return channel.closed.aborted || v.is(Unserved, error) ? [] : undefined;
  }
}
