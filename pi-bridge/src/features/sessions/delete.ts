import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { outputOf } from '../../../../common/src/client/run-program';
import { errorCode, messageOf } from '../../../../common/src/protocol/errors';
import type { Outcome } from '../../../../common/src/protocol/interaction';
import { oneLine, plural } from '../../../../common/src/protocol/text';
import type { SessionSummary } from '../../history';
import type { Kit } from '../../kit';
import { sessionTitle } from '../../kit/session-title';
import type { ActionContext } from '../../palette/action-context';
import { isCurrent, otherPiFinder } from './open-sessions';

/** Throws when the session's drafts cannot be read. */
export type CountDrafts = (sessionId: string) => number;

const TRASH_TIMEOUT_MS = 20_000;

function aboutDrafts(countDrafts: CountDrafts, id: string): string {
  try {
    const count = countDrafts(id);
    return count === 0 ? 'It has no drafts.' : `Its ${plural(count, 'draft')} will stay on the Drafts page.`;
  } catch {
    return 'Its drafts file cannot be read, and will stay.';
  }
}

/** Uses the `trash` command, as pi does. Where that is installed but fails, deleting for good needs a second yes. */
async function tryTrash(context: ActionContext, file: string): Promise<boolean> {
  try {
    await outputOf('trash', [path.resolve(file)], { timeoutMs: TRASH_TIMEOUT_MS });
    return true;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return false;
    if (!existsSync(file)) return true;
    const title = 'The trash did not take the session. Delete it for good?';
    await context.confirm({ title, detail: oneLine(messageOf(error), 400), confirmLabel: 'Delete' });
    return false;
  }
}

export async function deleteSession(
  { host }: Kit,
  context: ActionContext,
  session: SessionSummary,
  countDrafts: CountDrafts,
): Promise<Outcome> {
  const title = sessionTitle(session);
  if (isCurrent(host, session)) throw new Error(`pi is in "${title}". Switch to another session first.`);
  const other = otherPiFinder()(session);
  const detail = [
    other && `It is open in another pi (${other}), which could no longer save it.`,
    `It has ${plural(session.messageCount, 'message')}.`,
    aboutDrafts(countDrafts, session.id),
    'It goes to the trash if the "trash" command is installed, and is otherwise deleted for good.',
  ];
  await context.confirm({
    title: `Delete "${title}"?`,
    detail: detail.filter(Boolean).join(' '),
    confirmLabel: 'Delete',
  });
  if (await tryTrash(context, session.path)) return { message: `Moved "${title}" to the trash.` };
  await rm(session.path, { force: true });
  return { message: `Deleted "${title}".` };
}
