import * as v from 'valibot';
import type { Channel } from '../../../../common/src/protocol/channel';
import { askApproval, type Proposal, Verdict } from '../../../../common/src/protocol/review';
import { abortRun, askForLine, askToEdit, askUnderDiff } from '../../host/dialogs/diff-dialog';
import type { Kit } from '../../kit';
import type { Editors } from '../../palette/editors';
import { afterTerminalEdit } from './retype';

export interface Request {
  title: string;
  diff: string;
  proposal: Proposal;
}

const EDIT = 'Edit, then accept';
const ALLOW = 'Accept, and allow this tool for the session';

/** Resolves with the first verdict of any window, even one that attaches later, and otherwise never. */
function askWindows(editors: Editors, proposal: Proposal, signal: AbortSignal): Promise<Verdict> {
  return new Promise((resolve) => {
    const ask = (channel: Channel): void => {
      channel.request(askApproval, proposal, signal).then(
        (answer) => {
          if (v.is(Verdict, answer)) resolve(answer);
        },
        () => undefined,
      );
    };
    editors.channels.forEach(ask);
    editors.on('attached', ask);
    signal.addEventListener('abort', () => editors.off('attached', ask));
  });
}

/** The rest of an answer that began in the terminal. Undefined if the user backs out of it. */
async function followUp(
  kit: Kit,
  choice: typeof EDIT | 'Reject',
  after: string,
  signal: AbortSignal,
): Promise<Verdict | undefined> {
  if (choice === 'Reject') {
    const reason = await askForLine(kit, 'Why not? The model is told. Enter alone gives no reason.', signal);
    return reason === undefined ? undefined : { accept: false, reason };
  }
  const typed = await askToEdit(kit, 'Edit the file as it will be written', after, signal);
  return typed === undefined ? undefined : { accept: true, text: await afterTerminalEdit(after, typed) };
}

/** Asks the terminal and every window at once. Throws if the run is stopped first. */
export async function askUser(kit: Kit, { title, diff, proposal }: Request, stopped: AbortSignal): Promise<Verdict> {
  const { tool } = proposal;
  const choices = [
    'Accept',
    ...(tool ? [] : ([EDIT] as const)),
    ...(tool?.mayAllow ? ([ALLOW] as const) : []),
    'Reject',
  ] as const;
  for (;;) {
    stopped.throwIfAborted();
    const decided = new AbortController();
    const signal = AbortSignal.any([stopped, decided.signal]);
    const inTerminal = askUnderDiff(kit, { title, diff, choices: [...choices] }, signal);
    const answer = await Promise.race([inTerminal, askWindows(kit.palette.editors, proposal, signal)]).finally(() =>
      decided.abort(),
    );
    // Its diff must be off the screen before the next one is put there.
    await inTerminal.catch(() => undefined);
    if (typeof answer === 'object') return answer;
    if (answer === 'Accept' || answer === ALLOW) return { accept: true, allowTool: answer === ALLOW };
    if (answer === undefined) {
      if (!stopped.aborted) abortRun(kit);
      throw new Error('The user stopped the run');
    }
    const verdict = await followUp(kit, answer, proposal.after, stopped);
    if (verdict) return verdict;
  }
}
