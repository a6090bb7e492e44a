import { randomUUID } from 'node:crypto';
import { dotted, oneLine, plural } from '../../../../common/src/protocol/text';
import { hiddenChanges } from '../../changes/hidden-changes';
import { hunks } from '../../changes/hunks';
import {
  MAX_FILE_BYTES,
  plainText,
  shownText,
  type Snapshot,
  snapshotOf,
  TOO_LARGE,
  unloaded,
} from '../../changes/snapshot';
import type { FileCall } from '../../host/tools/file-tools';
import type { Request } from './ask';

// What the user is shown of a tool call.

/** For a call whose result cannot be known beforehand. Only a tool that never has a diff can be allowed for good. */
export function argumentsRequest({ toolName, input }: FileCall, why: string, mayAllow = false): Request {
  const whole = JSON.stringify(input, undefined, 2).replace(/\\./g, (escape) => (escape === '\\n' ? '\n ' : escape));
  const cut = whole.length - MAX_FILE_BYTES;
  const after = cut > 0 ? `${whole.slice(0, MAX_FILE_BYTES)}\n… and ${plural(cut, 'more character')}` : whole;
  const note = `There is no diff: ${why}.`;
  const name = oneLine(toolName, 60);
  return {
    title: `Approve this ${name}? ${note}`,
    diff: after,
    proposal: { id: randomUUID(), path: `/${name}.txt`, before: '', after, note, tool: { name, mayAllow } },
  };
}

/** `remark` says why the user is asked again. */
export async function diffRequest(
  call: FileCall,
  { path, label, remark }: { path: string; label: string; remark?: string },
  before: Snapshot,
  result: string,
): Promise<Request> {
  const after = Buffer.byteLength(result) > MAX_FILE_BYTES ? unloaded(TOO_LARGE) : snapshotOf(Buffer.from(result), 0);
  if (after.kind === 'unloaded') return argumentsRequest(call, `the file is ${after.why}`);
  const note = dotted(
    remark,
    before.kind === 'absent' && 'new file',
    before.kind === 'unloaded' && `replaces a file that is ${before.why}`,
    hiddenChanges(before, after),
  );
  const texts = { before: shownText(before), after: plainText(result) };
  return {
    title: `Approve this ${call.toolName} of ${oneLine(label)}?${note && ` (${note})`}`,
    diff: (await hunks(texts.before, texts.after)) || 'No line changes.',
    proposal: { id: randomUUID(), path, ...texts, note: note || undefined },
  };
}
