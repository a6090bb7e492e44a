import { randomUUID } from 'node:crypto';
import { type FileCall, fileOf, isBuiltinTool, resultOf } from '../../host/file-tools';
import { notifyInTerminal } from '../../host/terminal';
import type { Verdict } from '../../protocol/review';
import { dotted, oneLine } from '../../protocol/text';
import { realPath } from '../../storage/paths';
import { hunks } from '../hunks';
import type { Kit } from '../kit';
import {
  fileLabel,
  hiddenChanges,
  MAX_FILE_BYTES,
  plainText,
  rawText,
  type Snapshot,
  snapshotOf,
  takeSnapshot,
  TOO_LARGE,
  unloaded,
} from '../snapshot';
import { askUser, type Request } from './ask';
import { styledLike } from './retype';

const MAX_REPORT_LENGTH = 4000;

function argumentsRequest({ toolName, input }: FileCall, why: string): Request {
  const diff = JSON.stringify(input, undefined, 2).slice(0, MAX_FILE_BYTES).replaceAll('\\n', '\n ');
  return { title: `Approve this ${toolName}? There is no diff: ${why}.`, diff };
}

async function requestFor(
  call: FileCall,
  { path, label, isRepeat }: { path: string; label: string; isRepeat: boolean },
  before: Snapshot,
  result: string,
): Promise<Request> {
  const after = Buffer.byteLength(result) > MAX_FILE_BYTES ? unloaded(TOO_LARGE) : snapshotOf(Buffer.from(result), 0);
  if (after.kind === 'unloaded') return argumentsRequest(call, `the file is ${after.why}`);
  const note = dotted(
    isRepeat && 'the file has changed since the last diff',
    before.kind === 'absent' && 'new file',
    before.kind === 'unloaded' && `replaces a file that is ${before.why}`,
    hiddenChanges(before, after),
  );
  const texts = { before: plainText(rawText(before)), after: plainText(result) };
  return {
    title: `Approve this ${call.toolName} of ${oneLine(label)}?${note && ` (${note})`}`,
    diff: (await hunks(texts.before, texts.after)) || 'No line changes.',
    proposal: { id: randomUUID(), path, ...texts, note: note || undefined },
  };
}

/** The arguments with which the same tool writes the user's text. The edit tool keeps the BOM and line ends itself. */
function inputFor({ toolName, input }: FileCall, before: Snapshot, text: string): object {
  if (toolName === 'edit') return { ...input, edits: [{ oldText: plainText(rawText(before)), newText: text }] };
  return { ...input, content: styledLike((input as { content: string }).content, text) };
}

function assertAccepted(verdict: Verdict): asserts verdict is Verdict & { accept: true } {
  if (verdict.accept) return;
  const reason = verdict.reason.trim();
  throw new Error(`The user rejected this change, so the file is unchanged.${reason && ` Their reason: ${reason}`}`);
}

/**
 * Returns when the call may go ahead, having changed its arguments if the user edited the result, and then with
 * a report for the model. Otherwise throws the reason that the model is to hear.
 */
export async function approve(
  kit: Kit,
  call: FileCall,
  cwd: string,
  stopped: AbortSignal,
): Promise<string | undefined> {
  const isBuiltin = isBuiltinTool(kit.host, call.toolName);
  let proposed: string;
  try {
    proposed = plainText(await resultOf(call, cwd));
  } catch (error) {
    if (isBuiltin) throw error;
    assertAccepted(await askUser(kit, argumentsRequest(call, 'an extension has replaced the tool'), stopped));
    return undefined;
  }
  const path = realPath((await fileOf(call, cwd)) ?? cwd);
  const label = fileLabel(path, realPath(cwd));

  let edited: string | undefined;
  try {
    for (let isRepeat = false; ; isRepeat = true) {
      const before = await takeSnapshot(path);
      const current = (): FileCall =>
        edited === undefined ? call : { ...call, input: inputFor(call, before, edited) };
      const request = await requestFor(call, { path, label, isRepeat }, before, await resultOf(current(), cwd));
      const verdict = await askUser(kit, request, stopped);
      assertAccepted(verdict);
      const text = verdict.text === undefined ? undefined : plainText(verdict.text);
      if (text !== undefined && text !== request.proposal?.after) edited = text;
      stopped.throwIfAborted();
      if ((await takeSnapshot(path)).stamp !== before.stamp) continue;
      if (edited === undefined) return undefined;
      if (before.kind === 'text' && edited === plainText(rawText(before))) {
        edited = undefined;
        throw new Error('The user took this change back while reviewing it, so the file is unchanged.');
      }
      await resultOf(current(), cwd);
      Object.assign(call.input, current().input);
      const difference = await hunks(proposed, edited);
      const shown = difference.length > MAX_REPORT_LENGTH ? 'Read the file again.' : `Their changes:\n${difference}`;
      return `The user edited your version before it was written. ${shown}`;
    }
  } catch (error) {
    if (edited !== undefined) {
      const kept = await kit.palette.environment.keep([edited]);
      notifyInTerminal(kit.host, { message: `Your version of ${label} was not written. ${kept}`, level: 'warning' });
    }
    throw error;
  }
}
