import { ATTACHMENT_OPENING } from '../../../common/src/protocol/attachment';
import { oneLine } from '../../../common/src/protocol/text';
import type { SessionSummary } from '../history';

/** A user's message up to its attachments, which the markers in it stand for. */
export function withoutAttachments(message: string): string {
  return message.split(ATTACHMENT_OPENING, 1)[0] ?? '';
}

export function sessionTitle({ name, firstMessage }: SessionSummary): string {
  return oneLine(name ?? withoutAttachments(firstMessage), 80) || '(no messages)';
}
