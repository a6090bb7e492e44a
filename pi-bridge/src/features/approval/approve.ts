import type { Verdict } from '../../../../common/src/protocol/review';
import { realPath } from '../../../../common/src/storage/paths';
import { hunks } from '../../changes/hunks';
import { merged } from '../../changes/merge';
import { fileLabel, plainText, rawText, type Snapshot, takeSnapshot } from '../../changes/snapshot';
import { notifyInTerminal } from '../../host/terminal/terminal';
import { type FileCall, fileOf, isBuiltinTool, resultOf } from '../../host/tools/file-tools';
import type { Kit } from '../../kit';
import { askUser } from './ask';
import { argumentsRequest, diffRequest } from './requests';
import { styledLike } from './retype';

const MAX_REPORT_LENGTH = 4000;

const CHANGED = 'the file has changed since the last diff';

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

/** Returns whether the user wants no more questions about the tool. Throws the reason that the model is to hear. */
export async function approveByArguments(
  kit: Kit,
  call: FileCall,
  why: string,
  stopped: AbortSignal,
): Promise<boolean> {
  const verdict = await askUser(kit, argumentsRequest(call, why, true), stopped);
  assertAccepted(verdict);
  return verdict.allowTool === true;
}

async function keepVersion(kit: Kit, label: string, text: string): Promise<void> {
  const kept = await kit.palette.environment.keep([text]);
  notifyInTerminal(kit.host, { message: `Your version of ${label} was not written. ${kept}`, level: 'warning' });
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
    let before = await takeSnapshot(path);
    for (let remark: string | undefined; ;) {
      const current = (): FileCall =>
        edited === undefined ? call : { ...call, input: inputFor(call, before, edited) };
      const request = await diffRequest(call, { path, label, remark }, before, await resultOf(current(), cwd));
      const verdict = await askUser(kit, request, stopped);
      assertAccepted(verdict);
      const text = verdict.text === undefined || request.proposal.tool ? undefined : plainText(verdict.text);
      if (text !== undefined && text !== request.proposal.after) edited = text;
      stopped.throwIfAborted();
      const now = await takeSnapshot(path);
      if (now.stamp !== before.stamp) {
        // An edit is worked out anew from the file. A whole text would undo what has been saved since.
        const whole = edited ?? (call.toolName === 'write' ? proposed : undefined);
        remark = CHANGED;
        if (whole !== undefined && now.kind === 'text') {
          const both = await merged(plainText(rawText(before)), whole, plainText(rawText(now)));
          if (both === undefined && edited !== undefined) await keepVersion(kit, label, edited);
          const clash =
            edited === undefined ? 'and this undoes that' : 'in lines that you edited; your version is under Drafts';
          remark = `${CHANGED}, ${both === undefined ? clash : 'and both changes are here'}`;
          edited = both;
        }
        before = now;
        continue;
      }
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
    if (edited !== undefined) await keepVersion(kit, label, edited);
    throw error;
  }
}
